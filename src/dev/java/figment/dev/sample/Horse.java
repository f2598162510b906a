package figment.dev.sample;

import boofcv.struct.image.GrayF32;
import java.awt.Color;
import java.awt.Paint;
import java.awt.Shape;
import java.awt.geom.Area;
import java.util.ArrayList;
import java.util.List;

/**
 * A horse as filled shapes in back-to-front order, in the units of {@link Body}.
 *
 * <p>The skin texture has a fixed resolution and the contours are vector curves, so the mask is exact at any image
 * size.
 */
record Horse(List<Layer> layers) {
    /** Skin texture pixels per body unit. */
    private static final double RESOLUTION = 2;

    private static final double FAR_SIDE_BRIGHTNESS = 0.7;

    record Layer(Shape shape, Paint paint) {}

    static Horse of(Proportions proportions, Coat coat, Pose pose, Light light) {
        Body body = Body.of(proportions, pose);
        HairGenerator hair = new HairGenerator(body, proportions, coat, pose, light);

        PaintCanvas farSkin = createCanvas();
        new CoatPainter(farSkin, coat, 1).paintLegs(body.farLegs());
        farSkin.fill(Placement.BODY_BOUNDS, Colors.withOpacity(Color.BLACK, 1 - FAR_SIDE_BRIGHTNESS));

        PaintCanvas nearSkin = createCanvas();
        CoatPainter markings = new CoatPainter(nearSkin, coat, 2);
        markings.paintTrunk(body);
        markings.paintLegs(body.nearLegs());
        markings.paintFace(body);

        List<Layer> layers = new ArrayList<>();
        layers.add(createShadedLayer(body.farLegs(), farSkin, createCanvas(), light));
        layers.addAll(hair.createTail());
        layers.add(createShadedLayer(body.listNearSideParts(), nearSkin, paintMuscles(body), light));
        layers.addAll(hair.createMane());
        return new Horse(layers);
    }

    private static PaintCanvas createCanvas() {
        return PaintCanvas.createCovering(Placement.BODY_BOUNDS, RESOLUTION);
    }

    /** Returns a canvas whose opacity is the muscles' height offset. */
    private static PaintCanvas paintMuscles(Body body) {
        RibbonPatch fore = body.nearLegs().getFirst();
        RibbonPatch hind = body.nearLegs().getLast();
        PaintCanvas canvas = createCanvas();
        for (double size = 1; size > 0.5; size -= 0.12) {
            Color wash = Colors.withOpacity(Color.BLACK, 0.13);
            canvas.fill(fore.createEllipse(0.085, 0.5, 0.095 * size, 0.52 * size), wash);
            canvas.fill(fore.createEllipse(0.2, 0.45, 0.1 * size, 0.45 * size), wash);
            canvas.fill(hind.createEllipse(0.09, 0.42, 0.13 * size, 0.46 * size), wash);
            canvas.fill(hind.createEllipse(0.21, 0.42, 0.09 * size, 0.36 * size), wash);
            canvas.fill(body.torso().createEllipse(0.22, 0.25, 0.13 * size, 0.24 * size), wash);
            canvas.fill(body.torso().createEllipse(0.52, 0.55, 0.15 * size, 0.42 * size), wash);
            canvas.fill(body.neck().createEllipse(0.55, 0.5, 0.42 * size, 0.26 * size), wash);
        }
        canvas.fill(body.head().createContour(), Colors.withOpacity(Color.BLACK, 0.35));
        canvas.fill(body.head().createEllipse(0.3, 0.66, 0.16, 0.32), Colors.withOpacity(Color.BLACK, 0.5));
        return canvas;
    }

    private static Layer createShadedLayer(
            List<RibbonPatch> parts, PaintCanvas skin, PaintCanvas muscles, Light light) {
        Area contour = new Area();
        for (RibbonPatch part : parts) contour.add(new Area(part.createContour()));
        PaintCanvas silhouette = createCanvas();
        silhouette.fill(contour, Color.BLACK);
        GrayF32 height = HeightField.inflate(silhouette.computeOpacity());
        GrayF32 bulge = muscles.computeOpacity(1.1 * RESOLUTION);
        for (int i = 0; i < height.data.length; i++) height.data[i] += (float) (4.5 * RESOLUTION * bulge.data[i]);
        ValueNoise hairs = new ValueNoise(0);
        skin.shade((x, y) -> {
            if (!height.isInBounds(x - 1, y - 1) || !height.isInBounds(x + 1, y + 1)) return skin.getColor(x, y);
            double slopeX = (height.get(x + 1, y) - height.get(x - 1, y)) / 2;
            double slopeY = (height.get(x, y + 1) - height.get(x, y - 1)) / 2;
            return light.shade(skin.getColor(x, y), slopeX, slopeY + 0.14 * (hairs.hashPixel(x / 2, y) - 0.5), 0.16);
        });
        return new Layer(contour, skin.toPaint(Placement.BODY_BOUNDS));
    }

    void paint(PaintCanvas canvas) {
        for (Layer layer : layers) canvas.fill(layer.shape(), layer.paint());
    }

    void paintSilhouette(PaintCanvas canvas) {
        for (Layer layer : layers) canvas.fill(layer.shape(), Color.BLACK);
    }
}
