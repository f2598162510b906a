package figment.dev.sample;

import figment.image.Size;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Renders stained cells under uneven microscope illumination. Stain smears, specks and air bubbles are background. */
final class CellRenderer {
    private static final double NOISE_RANGE = 9;

    private CellRenderer() {}

    static Rendering draw(long seed, Size size) {
        RandomGenerator random = new SplittableRandom(seed);
        Color stain = Colors.pickRandom(random, 0xC08CC0, 0xAE94CC, 0xCC94B4);
        PaintCanvas image = paintSlide(size, stain, random);
        PaintCanvas cells = new PaintCanvas(size, new AffineTransform());
        for (Circle circle : Circle.scatter(size, random.nextInt(10, 28), 17, 34, random)) {
            if (random.nextInt(8) == 0) paintBubble(circle, image);
            else paintCell(circle, stain, cells, random);
        }
        ValueNoise granules = new ValueNoise(random.nextLong());
        image.drawLayer(cells.createBlurredCopy(Color.WHITE, 4, 0.7));
        image.drawLayer(cells.scaleBrightness((x, y) -> 0.84 + 0.32 * granules.sample(x / 4.0, y / 4.0)));

        Point illuminationCenter = new Point(random.nextDouble(0.3, 0.7), random.nextDouble(0.3, 0.7));
        image.scaleBrightness((x, y) -> {
            Point offset = new Point((double) x / size.width(), (double) y / size.height()).minus(illuminationCenter);
            return 1.03 - 0.36 * (offset.x() * offset.x() + offset.y() * offset.y());
        });
        return new Rendering(image.toNoisyImage(new ValueNoise(seed), NOISE_RANGE, 0), cells.toMask());
    }

    private static PaintCanvas paintSlide(Size size, Color stain, RandomGenerator random) {
        ValueNoise smears = new ValueNoise(random.nextLong());
        PaintCanvas slide = new PaintCanvas(size, new AffineTransform())
                .shade((x, y) ->
                        Colors.blend(new Color(0xEAE4E6), stain, 3.2 * (smears.sample(x / 90.0, y / 60.0) - 0.5)));
        PaintCanvas specks = new PaintCanvas(size, new AffineTransform());
        for (Circle speck : Circle.scatter(size, 45, 1, 5, random))
            specks.fill(createBlob(speck, 5, random), Color.BLACK);
        slide.drawLayer(specks.createBlurredCopy(Colors.scaleBrightness(stain, 0.55), 1.2, 0.8));
        return slide;
    }

    private static void paintBubble(Circle circle, PaintCanvas canvas) {
        Shape bubble = Curves.createEllipse(circle.center(), 0.6 * circle.radius(), 0.6 * circle.radius());
        canvas.fill(bubble, new Color(0xC0F6F4F4, true));
        canvas.fill(new BasicStroke(2.5f).createStrokedShape(bubble), new Color(0xA0504A58, true));
    }

    private static void paintCell(Circle circle, Color stain, PaintCanvas canvas, RandomGenerator random) {
        Color cytoplasm = Colors.scaleBrightness(stain, random.nextDouble(0.9, 1.1));
        Shape body = createBlob(circle, 7, random);
        canvas.fill(body, cytoplasm);
        canvas.fill(new BasicStroke(1.2f).createStrokedShape(body), Colors.scaleBrightness(cytoplasm, 0.84));
        Point nucleusCenter = circle.center().plus(Point.polar(0.15 * circle.radius(), random.nextDouble(360)));
        Circle nucleus = new Circle(nucleusCenter, circle.radius() * random.nextDouble(0.32, 0.46));
        Color chromatin = Colors.blend(cytoplasm, new Color(0x3A2478), random.nextDouble(0.55, 0.85));
        canvas.fill(createBlob(nucleus, 6, random), chromatin);
        canvas.fill(Curves.createEllipse(nucleusCenter.plus(1, -1), 1.8, 1.8), Colors.scaleBrightness(chromatin, 0.6));
    }

    /** Returns an irregular shape inside the circle. */
    private static Shape createBlob(Circle circle, int cornerCount, RandomGenerator random) {
        return Curves.createClosedSpline(Curves.createJitteredEllipse(
                circle.center(), 0.8 * circle.radius(), 0.8 * circle.radius(), cornerCount, random));
    }
}
