package figment.dev.sample;

import java.awt.Color;
import java.util.List;
import java.util.random.RandomGenerator;

/** Paints trees and bushes, green or in the browns of autumn. */
final class VegetationPainter {
    private final PaintCanvas canvas;
    private final Light light;
    private final RandomGenerator random;

    VegetationPainter(PaintCanvas canvas, Light light, RandomGenerator random) {
        this.canvas = canvas;
        this.light = light;
        this.random = random;
    }

    void paintWoods(double horizon) {
        ValueNoise skyline = new ValueNoise(random.nextLong());
        double tallest = random.nextDouble(15, 75);
        for (int i = 0; i < 46; i++) {
            double x = random.nextDouble(Scenery.WORLD_BOUNDS.getWidth());
            double height = tallest * (3 * skyline.sample(x / 130, 0) - 0.9);
            Color hazy = Colors.blend(pickLeafColor(), new Color(0x5C7468), 0.62);
            for (double up = height; up > 0; up -= 9) {
                double spread = Math.min(18, 0.5 * (height - up));
                Point center = new Point(x + random.nextGaussian(0, spread), horizon - up - 2);
                paintFoliage(center, random.nextDouble(9, 15), hazy, 45);
            }
        }
    }

    void paintTree(Point base, double height) {
        Color bark = Colors.pickRandom(random, 0x4A382A, 0x352C26, 0x6A5A4A);
        Color leaves = pickLeafColor();
        Point fork = base.plus(random.nextGaussian(0, 3), -0.36 * height);
        Point crown = base.plus(0, -0.68 * height);
        paintShadow(base, 0.3 * height);
        canvas.fill(Curves.createTaperedShape(List.of(base, base.lerp(fork, 0.1), fork, crown), 0.07 * height), bark);
        List<Point> boughs = Curves.createJitteredEllipse(crown, 0.27 * height, 0.22 * height, 9, random);
        for (Point end : boughs) {
            canvas.fill(
                    Curves.createTaperedShape(List.of(fork, fork.lerp(end, 0.5).plus(0, 4), end), 0.03 * height), bark);
        }
        for (Point end : boughs) paintFoliage(end, 0.14 * height, Colors.scaleBrightness(leaves, 0.85), 190);
        for (Point end : Curves.createJitteredEllipse(crown, 0.12 * height, 0.1 * height, 4, random)) {
            paintFoliage(end, 0.15 * height, leaves, 220);
        }
    }

    void paintBush(Point base, double height) {
        Color leaves = pickLeafColor();
        paintShadow(base, height);
        for (int side : new int[] {-1, 1, 0}) {
            double radius = height * (side == 0 ? 0.55 : 0.4);
            paintFoliage(base.plus(0.55 * side * height, -0.7 * radius), radius, leaves, 150);
        }
    }

    private void paintShadow(Point base, double radius) {
        canvas.fill(
                Curves.createEllipse(base, radius, 0.1 * radius),
                Colors.withOpacity(Color.BLACK, 0.25 * light.sunshine()));
    }

    private Color pickLeafColor() {
        return Colors.pickRandom(random, 0x46622E, 0x38502C, 0x5A7034, 0x2E4028, 0x86562A, 0x6C4026);
    }

    /** Paints a cluster of leaves, shaded as a sphere. */
    private void paintFoliage(Point center, double radius, Color color, int leaves) {
        canvas.fill(
                Curves.createClosedSpline(Curves.createJitteredEllipse(center, 0.8 * radius, 0.66 * radius, 9, random)),
                Colors.scaleBrightness(color, 0.6));
        for (int i = 0; i < leaves; i++) {
            Point offset = Point.polar(Math.sqrt(random.nextDouble()), random.nextDouble(360));
            Color tone = light.shade(
                    Colors.scaleBrightness(color, random.nextDouble(0.75, 1.35)), -offset.x(), offset.y(), 0);
            double size = random.nextDouble(1.1, 2.4);
            canvas.fill(
                    Curves.createEllipse(
                            center.plus(offset.x() * radius, 0.82 * offset.y() * radius), size, 0.7 * size),
                    tone);
        }
    }
}
