package figment.image.ops;

import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import figment.image.BoundingBox;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Plane;
import figment.image.Size;
import figment.image.SpanRegion;
import figment.image.Trimap;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * Simulates a user's corrective input for a prediction, from the ground truth. The simulated labels are always correct.
 */
public final class ScribbleSimulator {
    private final GrayU8 truth;
    private final Size size;
    private final RandomGenerator random;

    /** Distance of each pixel to the true boundary: positive in the foreground and negative in the background. */
    private final float[] signedDistances;

    private ScribbleSimulator(Plane truth, RandomGenerator random) {
        this.truth = truth.toGrayU8();
        this.random = random;
        size = truth.size();
        byte[] values = this.truth.data;
        GrayF32 inside = DistanceTransform.compute(size.width(), size.height(), i -> values[i] >= 0);
        signedDistances = FloatImageOps.weightedSum(
                        inside, 1, DistanceTransform.compute(size.width(), size.height(), i -> values[i] < 0), -1)
                .data;
    }

    /**
     * Returns random clicks, scribbles, a box or a coarse trimap. In both planes, values of 128 or more are foreground.
     */
    public static Trimap simulate(Plane prediction, Plane truth, RandomGenerator random) {
        ScribbleSimulator simulator = new ScribbleSimulator(truth, random);
        Trimap blank = Trimap.blank(simulator.size);
        return switch (random.nextInt(10)) {
            case 0 -> simulator.addClicks(prediction, simulator.createBoxTrimap(), random.nextInt(3));
            case 1 -> simulator.addScribbles(blank);
            case 2, 3 ->
                random.nextBoolean()
                        ? simulator.createCoarseTrimap()
                        : simulator.addScribbles(simulator.createCoarseTrimap());
            default -> simulator.addClicks(prediction, blank, 1 + random.nextInt(1 + random.nextInt(8)));
        };
    }

    /** Each click is assumed to correct the errors around it, so that the next click targets another error. */
    private Trimap addClicks(Plane prediction, Trimap initialScribbles, int count) {
        GrayU8 mask = initialScribbles.overlayOn(prediction).toGrayU8();
        Trimap scribbles = initialScribbles;
        for (int i = 0; i < count; i++) {
            Optional<SimulatedClick> click = SimulatedClick.findCorrection(Plane.of(mask), Plane.of(truth), scribbles);
            if (click.isEmpty()) break;
            scribbles = click.get().addTo(scribbles);
            BoundingBox correctedBox =
                    click.get().disc().bounds().expand((int) (size.diagonal() * random.nextDouble(0.02, 0.1)));
            correctedBox = correctedBox.intersection(size.bounds());
            for (int y = correctedBox.y(); y < correctedBox.bottom(); y++) {
                int row = y * size.width() + correctedBox.x();
                System.arraycopy(truth.data, row, mask.data, row, correctedBox.width());
            }
        }
        return scribbles;
    }

    private Trimap createBoxTrimap() {
        RunLengthRegion foreground = RunLengthRegion.of(Mask.where(Plane.of(truth)));
        if (foreground.area() == 0) return Trimap.blank(size);
        BoundingBox box = foreground.bounds().expand((int) (size.diagonal() * random.nextDouble(0.05)));
        return Trimap.blank(size)
                .painted(SpanRegion.of(size.bounds()), Label.OUTSIDE)
                .painted(SpanRegion.of(box), Label.UNKNOWN);
    }

    /**
     * Labels background beyond a smoothly varying distance from the boundary and, with probability 1/2, foreground
     * likewise.
     */
    private Trimap createCoarseTrimap() {
        double outerWidth = size.diagonal() * 0.01 * StrictMath.pow(8, random.nextDouble());
        double innerWidth = random.nextBoolean() ? outerWidth * random.nextDouble(0.5, 1.5) : Double.POSITIVE_INFINITY;
        GrayF32 controlPoints = new GrayF32(7, 7);
        for (int i = 0; i < controlPoints.data.length; i++) controlPoints.data[i] = random.nextFloat(0.4f, 1.8f);
        float[] widthScales = FloatImageOps.resize(controlPoints, size.width(), size.height()).data;
        GrayU8 labels = truth.createSameShape();
        for (int i = 0; i < signedDistances.length; i++) {
            double distance = signedDistances[i] / widthScales[i];
            Label label =
                    distance < -outerWidth ? Label.BACKGROUND : distance > innerWidth ? Label.OBJECT : Label.UNKNOWN;
            labels.data[i] = (byte) label.value();
        }
        return Trimap.of(Plane.of(labels));
    }

    private Trimap addScribbles(Trimap initialScribbles) {
        Trimap scribbles = initialScribbles;
        for (int i = random.nextInt(3); i >= 0; i--) scribbles = addScribble(scribbles, Label.OBJECT, 1);
        for (int i = random.nextInt(4); i > 0; i--) scribbles = addScribble(scribbles, Label.BACKGROUND, -1);
        return scribbles;
    }

    /**
     * Draws a random walk that keeps a clearance from the boundary. {@code sign} is 1 for foreground and -1 for
     * background.
     */
    private Trimap addScribble(Trimap initialScribbles, Label label, int sign) {
        double radius = size.diagonal() * random.nextDouble(0.004, 0.012);
        double x = -1;
        double y = -1;
        for (int attempt = 0; attempt < 50 && !hasClearance(x, y, sign, 2 * radius); attempt++) {
            x = random.nextDouble(size.width());
            y = random.nextDouble(size.height());
        }
        Trimap scribbles = initialScribbles;
        double heading = random.nextDouble(2 * Math.PI);
        for (int steps = random.nextInt(5, 30); steps > 0 && hasClearance(x, y, sign, 2 * radius); steps--) {
            heading += random.nextGaussian() * 0.3;
            double toX = x + 2 * radius * StrictMath.cos(heading);
            double toY = y + 2 * radius * StrictMath.sin(heading);
            if (hasClearance(toX, toY, sign, 2 * radius)) {
                scribbles = scribbles.painted(new Capsule(x, y, toX, toY, radius), label);
                x = toX;
                y = toY;
            } else {
                heading += random.nextDouble(-2, 2);
            }
        }
        return scribbles;
    }

    private boolean hasClearance(double x, double y, int sign, double clearance) {
        return size.bounds().contains(x, y) && sign * signedDistances[size.width() * (int) y + (int) x] > clearance;
    }
}
