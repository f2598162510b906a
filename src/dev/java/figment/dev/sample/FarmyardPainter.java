package figment.dev.sample;

import java.awt.Color;
import java.util.List;
import java.util.random.RandomGenerator;

/** Paints barns, fences, bales and rocks in horse-like colors, as distractors. */
final class FarmyardPainter {
    private static final Color SHADE = Colors.withOpacity(Color.BLACK, 0.28);

    private final PaintCanvas canvas;
    private final Light light;
    private final RandomGenerator random;

    FarmyardPainter(PaintCanvas canvas, Light light, RandomGenerator random) {
        this.canvas = canvas;
        this.light = light;
        this.random = random;
    }

    /** A gable end, with the long wall to its right. */
    void paintBarn(Point base) {
        Color wood = Colors.pickRandom(random, 0x843E2A, 0x6C482E, 0x8A847C, 0x42362E, 0xCAC4B8);
        Color roof = Colors.pickRandom(random, 0x54524F, 0x7A4A32, 0x8E9092);
        double width = random.nextDouble(75, 110);
        double length = random.nextDouble(70, 130);
        double wall = random.nextDouble(48, 68);
        double rise = 0.36 * width;
        Point corner = base.plus(-length / 2, 0);
        double left = corner.x() - width;
        canvas.fillRectangle(left - 3, base.y() - 1, width + length + 6, 4, SHADE);
        for (double x = 0; x < width + length; x += 4) {
            double height = wall + Math.max(0, rise * (1 - Math.abs(2 * (x + 2) / width - 1)));
            Color plank = Colors.scaleBrightness(wood, random.nextDouble(0.85, 1.1));
            Color tone = light.shade(plank, x < width ? 0.5 : -0.7, 0, 0);
            canvas.fillRectangle(left + x, base.y() - height, 4.4, height, Colors.scaleBrightness(tone, 0.7));
            canvas.fillRectangle(left + x, base.y() - height, 3.4, height, tone);
        }
        Point peak = corner.plus(-width / 2, -wall - rise - 3);
        Point eave = corner.plus(3, -wall + 3);
        canvas.fillRectangle(corner.x(), eave.y(), length + 2, 5, SHADE);
        for (double x = 0; x < length + 2; x += 5) {
            canvas.fill(
                    Curves.createPolygon(
                            peak.plus(x - 3, 0), peak.plus(x + 3, 0), eave.plus(x + 3, 0), eave.plus(x - 3, 0)),
                    Colors.scaleBrightness(roof, random.nextDouble(0.88, 1.1)));
        }
        Point farEave = corner.plus(-width - 5, -wall + 1);
        canvas.fill(
                Curves.createPolygon(peak, peak.plus(0, 5), farEave.plus(1, 3), farEave),
                Colors.scaleBrightness(roof, 0.7));
        paintOpening(left + 0.3 * width, base.y() - 0.78 * wall, 0.4 * width, 0.78 * wall);
        paintOpening(peak.x() - 5, peak.y() + 0.5 * rise, 10, 11);
        for (double x = 16; x < length - 16; x += 30) paintOpening(corner.x() + x, base.y() - 0.66 * wall, 11, 12);
    }

    private void paintOpening(double x, double y, double width, double height) {
        canvas.fillRectangle(x - 1.5, y - 1.5, width + 3, height + 1.5, new Color(0xB4AC9E));
        canvas.fillRectangle(x, y, width, height - 1, new Color(0x241E1B));
    }

    void paintFence(double ground) {
        Color wood = Colors.pickRandom(random, 0xDAD5CA, 0x74502F, 0x8C8276, 0x3A302A);
        double height = random.nextDouble(44, 62);
        double spacing = random.nextDouble(58, 88);
        double slope = random.nextDouble(-0.04, 0.04);
        int rails = random.nextInt(2, 4);
        for (double x = -random.nextDouble(spacing); x < Scenery.WORLD_BOUNDS.getWidth() + 4; x += spacing) {
            Point base = new Point(x, ground + slope * (x - Scenery.WORLD_BOUNDS.getCenterX()));
            for (int rail = 0; rail < rails; rail++) {
                Point from = base.plus(0, -height * (0.9 - 0.8 * rail / rails) + random.nextGaussian(0, 0.6));
                Point to = from.plus(spacing, slope * spacing + random.nextGaussian(0, 0.6));
                Color tone = Colors.scaleBrightness(wood, random.nextDouble(0.85, 1.05));
                canvas.fill(
                        Curves.createPolygon(from, to, to.plus(0, 5), from.plus(0, 5)),
                        Colors.scaleBrightness(tone, 0.6));
                canvas.fill(Curves.createPolygon(from, to, to.plus(0, 3.6), from.plus(0, 3.6)), tone);
            }
            canvas.fill(Curves.createEllipse(base.plus(-5 * light.side(), 0), 8, 1.4), SHADE);
            canvas.fillRectangle(x - 3, base.y() - height, 6, height, light.shade(wood, 0.6, 0, 0));
            canvas.fillRectangle(x, base.y() - height, 3, height, light.shade(wood, -0.6, 0, 0));
        }
    }

    void paintBale(Point base) {
        Color straw = Colors.pickRandom(random, 0xBC9A58, 0xA47E46);
        double radius = random.nextDouble(14, 20);
        Point center = base.plus(0, -radius);
        canvas.fill(Curves.createEllipse(base.plus(8, -1), 1.7 * radius, 3), SHADE);
        for (double x = radius; x > 0; x -= 1.5) {
            Color tone = Colors.scaleBrightness(straw, random.nextDouble(0.66, 0.86));
            canvas.fill(Curves.createEllipse(center.plus(x, 0), 0.85 * radius, radius), tone);
        }
        for (double ring = radius; ring > 0; ring -= 1.3) {
            canvas.fill(
                    Curves.createEllipse(center, 0.85 * ring, ring),
                    Colors.scaleBrightness(straw, random.nextDouble(0.78, 1.1)));
        }
    }

    void paintRock(Point base) {
        Color stone = Colors.pickRandom(random, 0x8C8882, 0x80634A, 0xB4AEA4, 0x504A46);
        double radius = random.nextDouble(7, 24);
        Point center = base.plus(0, -0.3 * radius);
        List<Point> corners = Curves.createJitteredEllipse(center, radius, 0.75 * radius, 10, random).stream()
                .map(corner -> new Point(corner.x(), Math.min(corner.y(), base.y())))
                .toList();
        canvas.fill(
                Curves.createEllipse(base.plus(-0.3 * radius * light.side(), -0.5), 1.2 * radius, 0.14 * radius),
                SHADE);
        canvas.fill(Curves.createPolygon(corners.toArray(Point[]::new)), Colors.scaleBrightness(stone, 0.75));
        Point ridge = center.plus(random.nextGaussian(0, 0.2 * radius), -0.2 * radius);
        for (int i = 0; i < corners.size(); i++) {
            Point from = corners.get(i);
            Point to = corners.get((i + 1) % corners.size());
            Point outward = from.lerp(to, 0.5).minus(ridge).withLength(random.nextDouble(0.5, 1.3));
            canvas.fill(Curves.createPolygon(ridge, from, to), light.shade(stone, -outward.x(), outward.y(), 0));
        }
    }
}
