package figment.dev.sample;

import figment.image.Size;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.SplittableRandom;

/** The seeded landscape behind a horse. */
public record Scenery(long seed) {
    /** Landscape coordinates, with y downward. They are cropped to the image's aspect ratio. */
    static final Rectangle2D WORLD_BOUNDS = new Rectangle2D.Double(0, 0, 480, 360);

    PaintCanvas paint(Size size, Light light) {
        double scale = Math.max(size.width() / WORLD_BOUNDS.getWidth(), size.height() / WORLD_BOUNDS.getHeight());
        AffineTransform toPixels = AffineTransform.getTranslateInstance(size.width() / 2.0, size.height() / 2.0);
        toPixels.scale(scale, scale);
        toPixels.translate(-WORLD_BOUNDS.getCenterX(), -WORLD_BOUNDS.getCenterY());
        PaintCanvas canvas = new PaintCanvas(size, toPixels);

        SplittableRandom random = new SplittableRandom(seed);
        double horizon = random.nextDouble(105, 175);
        LandscapePainter land = new LandscapePainter(canvas, horizon, random.split());
        VegetationPainter plants = new VegetationPainter(canvas, light, random.split());
        FarmyardPainter yard = new FarmyardPainter(canvas, light, random.split());
        land.paintSky(light);
        land.paintHills();
        land.paintGround();
        plants.paintWoods(horizon + 3);
        if (random.nextDouble() < 0.55) yard.paintBarn(pickPosition(random, horizon + 22, horizon + 34));
        for (int i = random.nextInt(4); i > 0; i--) {
            plants.paintTree(pickPosition(random, horizon + 34, horizon + 44), random.nextDouble(95, 175));
        }
        for (int i = random.nextInt(4); i > 0; i--) {
            plants.paintBush(pickPosition(random, horizon + 44, horizon + 54), random.nextDouble(18, 38));
        }
        for (int i = random.nextInt(-2, 3); i > 0; i--)
            yard.paintBale(pickPosition(random, horizon + 54, horizon + 60));
        if (random.nextDouble() < 0.7) yard.paintFence(horizon + random.nextDouble(68, 84));
        for (int i = random.nextInt(5); i > 0; i--) yard.paintRock(pickPosition(random, horizon + 92, 285));
        land.paintTufts();
        return canvas;
    }

    private static Point pickPosition(SplittableRandom random, double farthest, double nearest) {
        return new Point(random.nextDouble(WORLD_BOUNDS.getWidth()), random.nextDouble(farthest, nearest));
    }
}
