package figment.dev.sample;

import figment.image.Size;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * Renders dark, branching curves that are 1 to 3 pixels wide, on a mottled surface. Dark pits and dashes, blurred
 * streaks and bright scratches are background.
 */
final class LineRenderer {
    private static final double MIN_WIDTH = 1;
    private static final double MAX_WIDTH = 3;
    private static final double STEP_LENGTH = 4;
    private static final double NOISE_RANGE = 14;

    private LineRenderer() {}

    static Rendering draw(long seed, Size size) {
        RandomGenerator random = new SplittableRandom(seed);
        Color surface = Colors.pickRandom(random, 0xA8A49C, 0x9CA0A4, 0xB0A490);
        ValueNoise texture = new ValueNoise(random.nextLong());
        PaintCanvas image = createLayer(size)
                .shade((x, y) -> Colors.scaleBrightness(
                        surface,
                        0.5 + 0.5 * texture.sample(x / 70.0, y / 70.0) + 0.5 * texture.sample(x / 6.0, y / 6.0)));
        paintDistractors(image, size, random);

        PaintCanvas lines = createLayer(size);
        for (int count = random.nextInt(3, 6); count > 0; count--) {
            Point start = pickPoint(size, random);
            Point direction = Point.polar(STEP_LENGTH, random.nextDouble(360));
            double width = random.nextDouble(2, MAX_WIDTH);
            paintCurve(lines, start, direction, width, random);
            paintCurve(lines, start, direction.times(-1), width, random);
        }
        image.drawLayer(
                lines.createBlurredCopy(Colors.scaleBrightness(surface, 0.3), 0.5, random.nextDouble(0.6, 0.85)));
        return new Rendering(image.toNoisyImage(new ValueNoise(seed), NOISE_RANGE, 0), lines.toMask());
    }

    /** Paints a random walk that tapers to {@link #MIN_WIDTH}, with thinner branches. */
    private static void paintCurve(
            PaintCanvas canvas, Point start, Point direction, double startWidth, RandomGenerator random) {
        Point position = start;
        Point step = direction;
        double turnAngle = 0;
        for (double width = startWidth; width >= MIN_WIDTH; width -= 0.025) {
            Point next = position.plus(step);
            paintSegment(canvas, position, next, width, Color.BLACK);
            if (random.nextInt(40) == 0)
                paintCurve(canvas, next, step.rotated(random.nextBoolean() ? 50 : -50), 0.8 * width, random);
            turnAngle = 0.5 * turnAngle + random.nextDouble(-14, 14);
            step = step.rotated(turnAngle);
            position = next;
        }
    }

    private static void paintDistractors(PaintCanvas image, Size size, RandomGenerator random) {
        PaintCanvas streaks = createLayer(size);
        paintStraightSegments(streaks, size, 5, 160, 9, Color.BLACK, random);
        image.drawLayer(streaks.createBlurredCopy(Color.BLACK, 3, 0.3));
        paintStraightSegments(image, size, 7, 120, 1.5, new Color(0x70FFFFFF, true), random);
        PaintCanvas pits = createLayer(size);
        paintStraightSegments(pits, size, 50, 7, 2, Color.BLACK, random);
        for (Circle pit : Circle.scatter(size, 60, 1, 4, random))
            pits.fill(Curves.createEllipse(pit.center(), pit.radius(), 0.8 * pit.radius()), Color.BLACK);
        image.drawLayer(pits.createBlurredCopy(new Color(0x303030), 0.6, 0.7));
    }

    private static void paintStraightSegments(
            PaintCanvas canvas,
            Size size,
            int count,
            double maxLength,
            double width,
            Color color,
            RandomGenerator random) {
        for (int i = 0; i < count; i++) {
            Point start = pickPoint(size, random);
            Point offset = Point.polar(maxLength * random.nextDouble(0.4, 1), random.nextDouble(360));
            paintSegment(canvas, start, start.plus(offset), width, color);
        }
    }

    private static void paintSegment(PaintCanvas canvas, Point from, Point to, double width, Color color) {
        BasicStroke stroke = new BasicStroke((float) width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
        canvas.fill(stroke.createStrokedShape(new Line2D.Double(from.x(), from.y(), to.x(), to.y())), color);
    }

    private static Point pickPoint(Size size, RandomGenerator random) {
        return new Point(random.nextDouble(size.width()), random.nextDouble(size.height()));
    }

    private static PaintCanvas createLayer(Size size) {
        return new PaintCanvas(size, new AffineTransform());
    }
}
