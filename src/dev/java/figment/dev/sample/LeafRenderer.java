package figment.dev.sample;

import figment.image.Size;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;

/** Renders broad leaves on soil, from above. Grass and moss have the same green, and are background. */
final class LeafRenderer {
    private static final int RIB_COUNT = 28;
    private static final double NOISE_RANGE = 7;

    private LeafRenderer() {}

    static Rendering draw(long seed, Size size) {
        RandomGenerator random = new SplittableRandom(seed);
        PaintCanvas image = paintSoil(size, random);
        PaintCanvas shadows = new PaintCanvas(size, AffineTransform.getTranslateInstance(3, 5));
        PaintCanvas foliage = new PaintCanvas(size, new AffineTransform());
        for (Circle circle : Circle.scatter(size, random.nextInt(4, 9), 38, 82, random)) {
            RibbonPatch blade = createBlade(circle, random);
            Shape contour = paintLeaf(blade, foliage, random);
            shadows.fill(contour, Color.BLACK);
        }
        image.drawLayer(shadows.createBlurredCopy(Color.BLACK, 3, 0.6));
        ValueNoise mottle = new ValueNoise(random.nextLong());
        image.drawLayer(foliage.scaleBrightness((x, y) -> 0.7 + 0.6 * mottle.sample(x / 34.0, y / 34.0)));
        return new Rendering(image.toNoisyImage(new ValueNoise(seed), NOISE_RANGE, 0), foliage.toMask());
    }

    private static PaintCanvas paintSoil(Size size, RandomGenerator random) {
        Color earth = Colors.pickRandom(random, 0x5B4632, 0x6E5540, 0x473A30, 0x7A6448);
        ValueNoise clods = new ValueNoise(random.nextLong());
        ValueNoise moistureNoise = new ValueNoise(random.nextLong());
        PaintCanvas soil = new PaintCanvas(size, new AffineTransform()).shade((x, y) -> {
            double slope = clods.sample(x / 13.0, y / 13.0) - clods.sample((x + 1) / 13.0, (y + 1.5) / 13.0);
            double moisture = moistureNoise.sample(x / 110.0, y / 110.0);
            Color ground = Colors.blend(earth, new Color(0x55752F), 9 * (moisture - 0.6) - 12 * Math.abs(slope));
            return Colors.scaleBrightness(ground, 1.25 - 0.5 * moisture - 2.6 * slope);
        });
        for (Circle pebble : Circle.scatter(size, 36, 2, 11, random)) {
            List<Point> corners =
                    Curves.createJitteredEllipse(pebble.center(), pebble.radius(), 0.8 * pebble.radius(), 7, random);
            soil.fill(
                    Curves.createClosedSpline(
                            corners.stream().map(point -> point.plus(1, 2)).toList()),
                    new Color(0x90000000, true));
            soil.fill(Curves.createClosedSpline(corners), Colors.pickRandom(random, 0x8E877B, 0x6F675D, 0xA59678));
        }
        for (Circle tuft : Circle.scatter(size, 9, 25, 60, random)) {
            Color color = Colors.pickRandom(random, 0x5E8F3A, 0x4A7A32, 0xB39B62);
            for (int blade = random.nextInt(1, 6); blade > 0; blade--) {
                Point extent = Point.polar(tuft.radius(), random.nextDouble(360));
                Point bend = tuft.center().plus(extent.times(0.5).rotated(random.nextDouble(-20, 20)));
                soil.fill(
                        Curves.createTaperedShape(
                                List.of(tuft.center(), bend, tuft.center().plus(extent)), 3.5),
                        color);
            }
        }
        return soil;
    }

    /** Returns a blade that is widest just below its middle, bent to one side, and serrated or smooth. */
    private static RibbonPatch createBlade(Circle circle, RandomGenerator random) {
        double width = random.nextDouble(0.36, 0.56);
        double bend = random.nextDouble(-0.2, 0.2);
        double teeth = random.nextBoolean() ? 0.05 : 0;
        double angle = random.nextDouble(360);
        DoubleUnaryOperator profile = u -> Math.sin(Math.PI * Math.pow(u, 0.72));
        double[][] ribs = new double[RIB_COUNT + 1][];
        for (int rib = 0; rib <= RIB_COUNT; rib++) {
            double u = (double) rib / RIB_COUNT;
            double x = 1.8 * u - 0.8;
            double halfWidth = width * profile.applyAsDouble(u) * (1 + (rib % 2 == 0 ? teeth : -teeth));
            ribs[rib] = new double[] {x, bend * x * x - halfWidth, x, bend * x * x + halfWidth};
        }
        return RibbonPatch.of(ribs)
                .transform(point ->
                        circle.center().plus(point.times(circle.radius()).rotated(angle)));
    }

    /** Paints a leaf, and returns the contour of its blade and stalk. */
    private static Shape paintLeaf(RibbonPatch blade, PaintCanvas canvas, RandomGenerator random) {
        Color green = Colors.pickRandom(random, 0x4C8A34, 0x3B7436, 0x6A9C3A, 0x8FA23C);
        Color vein = Colors.blend(green, new Color(0xE4EDB0), 0.45);
        Point base = blade.getPoint(0, 0.5);
        List<Point> midrib = new ArrayList<>(List.of(base.lerp(blade.getPoint(0.11, 0.5), -1)));
        for (int step = 0; step < 10; step++) midrib.add(blade.getPoint(step / 10.0, 0.5));

        canvas.fill(blade.createContour(), green);
        List<Point> shadedHalf = new ArrayList<>(blade.edge());
        shadedHalf.addAll(midrib.subList(1, midrib.size()).reversed());
        canvas.fill(Curves.createClosedSpline(shadedHalf), Colors.scaleBrightness(green, 0.85));
        for (double u = 0.06; u < 0.75; u += 0.12) {
            for (double side : new double[] {-0.44, 0.44}) {
                List<Point> spine = List.of(
                        blade.getPoint(u, 0.5),
                        blade.getPoint(u + 0.07, 0.5 + side / 2),
                        blade.getPoint(u + 0.18, 0.5 + side));
                canvas.fill(Curves.createTaperedShape(spine, 1.3), vein);
            }
        }
        for (int blight = random.nextInt(-4, 5); blight > 0; blight--) {
            Shape circle = blade.createEllipse(random.nextDouble(0.2, 0.7), random.nextDouble(0.2, 0.8), 0.03, 0.06);
            canvas.fill(new BasicStroke(3).createStrokedShape(circle), new Color(0xA8A040));
            canvas.fill(circle, new Color(0x5E4428));
        }
        Shape stalk = Curves.createTaperedShape(midrib, 3.4);
        canvas.fill(stalk, vein);
        Area union = new Area(blade.createContour());
        union.add(new Area(stalk));
        return union;
    }
}
