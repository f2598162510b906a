package figment.dev.sample;

import boofcv.struct.image.GrayF32;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import java.awt.Color;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * A synthetic horse in a landscape. Each value can be changed while the others stay as they are.
 *
 * {@snippet :
 * Drawing drawing = Scene.random(7).draw(new Size(480, 360));
 * }
 */
public record Scene(Proportions proportions, Coat coat, Pose pose, Placement placement, Light light, Scenery scenery) {
    private static final Rectangle2D SHADOW = new Rectangle2D.Double(-200, -12, 420, 44);
    /** The range of the sensor noise, in gray levels. */
    private static final double NOISE_RANGE = 7;

    public static Scene createRandom(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return new Scene(
                Proportions.createRandom(random.split()),
                Coat.createRandom(random.split()),
                Pose.createRandom(random.split()),
                Placement.createRandom(random.split()),
                Light.createRandom(random.split()),
                new Scenery(random.nextLong()));
    }

    public Scene with(Coat coat) {
        return new Scene(proportions, coat, pose, placement, light, scenery);
    }

    public Scene with(Pose pose) {
        return new Scene(proportions, coat, pose, placement, light, scenery);
    }

    public Scene with(Placement placement) {
        return new Scene(proportions, coat, pose, placement, light, scenery);
    }

    public Scene with(Light light) {
        return new Scene(proportions, coat, pose, placement, light, scenery);
    }

    public Scene with(Scenery scenery) {
        return new Scene(proportions, coat, pose, placement, light, scenery);
    }

    public Rendering draw(Size size) {
        Light horseLight = placement.facesLeft() ? light.mirrored() : light;
        Horse horse = Horse.of(proportions, coat, pose, horseLight);
        PaintCanvas image = scenery.paint(size, light);
        image.setTransform(placement.toPixelTransform(size));
        castShadow(horse, horseLight, image);
        horse.paint(image);
        return new Rendering(addSensorNoise(image), renderMask(horse, size));
    }

    /** Returns landmark positions in pixels, in the same order for every pose. */
    public List<Point2D> computeLandmarks(Size size) {
        Body body = Body.of(proportions, pose);
        List<RibbonPatch> parts = new ArrayList<>(List.of(body.torso(), body.neck(), body.head()));
        parts.addAll(body.nearLegs());
        return parts.stream()
                .flatMap(part -> Stream.of(0.15, 0.4, 0.65, 0.9).map(u -> part.getPoint(u, 0.5)))
                .map(point ->
                        placement.toPixelTransform(size).transform(new Point2D.Double(point.x(), point.y()), null))
                .toList();
    }

    /** Renders the same scene without the horse. */
    public Photo drawEmpty(Size size) {
        return addSensorNoise(scenery.paint(size, light));
    }

    private static void castShadow(Horse horse, Light light, PaintCanvas image) {
        PaintCanvas shadow = PaintCanvas.createCovering(SHADOW, 1);
        double slant = -0.5 * light.side() * (1.3 - light.height());
        shadow.setTransform(
                new AffineTransform(1, 0, slant, 0.2 - 0.1 * light.height(), -SHADOW.getX(), -SHADOW.getY()));
        horse.paintSilhouette(shadow);
        GrayF32 depth = shadow.computeOpacity(2.4 - 1.4 * light.sunshine());
        shadow.shade(
                (x, y) -> Colors.withOpacity(new Color(0x0A0E14), depth.get(x, y) * (0.25 + 0.35 * light.sunshine())));
        image.fill(SHADOW, shadow.toPaint(SHADOW));
    }

    private Photo addSensorNoise(PaintCanvas image) {
        return image.toNoisyImage(new ValueNoise(scenery.seed()), NOISE_RANGE, light.warmth());
    }

    private Mask renderMask(Horse horse, Size size) {
        PaintCanvas silhouette = new PaintCanvas(size, placement.toPixelTransform(size));
        horse.paintSilhouette(silhouette);
        return silhouette.toMask();
    }
}
