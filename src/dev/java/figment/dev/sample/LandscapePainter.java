package figment.dev.sample;

import static figment.dev.sample.Scenery.WORLD_BOUNDS;

import java.awt.Color;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.random.RandomGenerator;

/** Paints the sky, hills and ground. Bare earth has horse-like colors. */
final class LandscapePainter {
    private static final Color HAZE = new Color(0xCDD6DC);
    /** Extends past the image, so that texture seams fall outside it. */
    private static final Rectangle2D BACKDROP = new Rectangle2D.Double(-4, -4, 488, 368);

    private final PaintCanvas canvas;
    private final double horizon;
    private final RandomGenerator random;
    private final ValueNoise noise;
    private final Color grass;
    private final Color earth;
    private final double bareThreshold;

    LandscapePainter(PaintCanvas canvas, double horizon, RandomGenerator random) {
        this.canvas = canvas;
        this.horizon = horizon;
        this.random = random;
        noise = new ValueNoise(random.nextLong());
        grass = Colors.pickRandom(random, 0x66823A, 0x7C8C44, 0x587238, 0x9C9452, 0xAA9660);
        earth = Colors.pickRandom(random, 0x82502F, 0x684630, 0x9C6A40, 0xB0A592, 0x4C3C32, 0x88827A);
        bareThreshold = random.nextDouble(0.38, 0.62);
    }

    void paintSky(Light light) {
        Color zenith = Colors.blend(new Color(0xA4B0BC), new Color(0x5A92D0), light.sunshine());
        PaintCanvas sky = PaintCanvas.createCovering(BACKDROP, 0.25).shade((x, y) -> {
            double cloud = noise.sample(x / 30.0, y / 9.0 + 50);
            Color clear = Colors.blend(zenith, HAZE, 4 * y / horizon);
            return Colors.blend(clear, Colors.scaleBrightness(Color.WHITE, 1.15 - 0.35 * cloud), 5 * (cloud - 0.48));
        });
        canvas.fill(BACKDROP, sky.toPaint(BACKDROP));
    }

    void paintHills() {
        Color color = Colors.blend(Colors.scaleBrightness(grass, 0.7), earth, random.nextDouble());
        for (int range = 2; range > 0; range--) {
            double height = range * random.nextDouble(20, 55);
            Path2D ridge = new Path2D.Double();
            ridge.moveTo(0, horizon + 1);
            for (int x = 0; x <= WORLD_BOUNDS.getWidth(); x += 4) {
                ridge.lineTo(x, horizon - height * (1.8 * noise.sample(x / 190.0, 9 * range) - 0.3));
            }
            ridge.lineTo(WORLD_BOUNDS.getWidth(), horizon + 1);
            canvas.fill(ridge, Colors.blend(color, new Color(0xA4B6C8), 0.36 * range));
        }
    }

    void paintGround() {
        Rectangle2D area = new Rectangle2D.Double(-4, Math.floor(horizon) - 4, 488, 368 - Math.floor(horizon));
        PaintCanvas ground = PaintCanvas.createCovering(area, 1).shade((x, y) -> {
            Point position = new Point(x + area.getX(), y + area.getY());
            double roughness = 0.72 + 0.42 * noise.sample(x / 9.0, y / 2.5) + 0.14 * noise.hashPixel(x, y);
            Color color = Colors.scaleBrightness(Colors.blend(grass, earth, computeBareness(position)), roughness);
            return Colors.blend(color, HAZE, 0.2 - y / 400.0);
        });
        canvas.fillRectangle(
                -1, horizon, WORLD_BOUNDS.getWidth() + 2, WORLD_BOUNDS.getHeight() - horizon + 1, ground.toPaint(area));
    }

    /** Returns below 0 on grass and above 1 on bare earth. Patches shrink with distance. */
    private double computeBareness(Point position) {
        double nearness = position.y() - horizon + 50;
        double patch = noise.sample(1.3 * (position.x() - WORLD_BOUNDS.getCenterX()) / nearness, 900 / nearness);
        return 0.5 + 9 * (bareThreshold - patch);
    }

    void paintTufts() {
        for (int i = 0; i < 1100; i++) {
            Point root = new Point(random.nextDouble(WORLD_BOUNDS.getWidth()), random.nextDouble(horizon + 80, 366));
            double height = (root.y() - horizon) * random.nextDouble(0.015, 0.045);
            Color tone = Colors.scaleBrightness(grass, random.nextDouble(0.6, 1.35));
            if (computeBareness(root) > random.nextDouble(1.4)) {
                if (i % 4 == 0)
                    canvas.fill(
                            Curves.createEllipse(root, height / 4, height / 7),
                            Colors.scaleBrightness(earth, 0.6 + i % 3 * 0.4));
                continue;
            }
            for (int blade = 0; blade < 3; blade++) {
                double lean = random.nextGaussian(0, 0.35) * height;
                List<Point> spine = List.of(root, root.plus(lean / 3, -0.6 * height), root.plus(lean, -height));
                canvas.fill(Curves.createTaperedShape(spine, 0.9), tone);
            }
        }
    }
}
