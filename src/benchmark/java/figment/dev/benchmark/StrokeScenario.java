package figment.dev.benchmark;

import boofcv.alg.misc.ImageStatistics;
import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import figment.image.Agreement;
import figment.image.BoundingBox;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Size;
import figment.image.SpanRegion;
import figment.image.Trimap;
import figment.image.ops.DistanceTransform;
import figment.image.ops.RunLengthRegion;
import figment.image.ops.SimulatedClick;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Simulated input for segmentation without a model: an initial trimap, followed by corrective clicks. */
enum StrokeScenario {
    SCRIBBLES("five scribbles", 0),
    BOX("a box", 0),
    BOX_AND_CLICKS("a box and five clicks", 5);

    private static final int OBJECT_SCRIBBLE_COUNT = 2;
    private static final int BACKGROUND_SCRIBBLE_COUNT = 3;

    /** Each scribble is the longest of this many random line segments. */
    private static final int CANDIDATE_COUNT = 8;

    /** Lengths as fractions of the image diagonal. */
    private static final double BRUSH_RADIUS = 0.007, MAX_SCRIBBLE_LENGTH = 0.4, BOX_MARGIN = 0.01;

    private final String description;
    private final int clickCount;

    StrokeScenario(String description, int clickCount) {
        this.description = description;
        this.clickCount = clickCount;
    }

    String getDescription() {
        return description;
    }

    /** Returns the final IoU of {@code segmenter}, which is called with the initial trimap and after each click. */
    double measureIou(Mask truth, long seed, Function<Trimap, Mask> segmenter) {
        Trimap strokes = this == SCRIBBLES ? createScribbles(truth, new SplittableRandom(seed)) : createBox(truth);
        Mask mask = segmenter.apply(strokes);
        for (int i = 0; i < clickCount; i++) {
            Optional<SimulatedClick> click = SimulatedClick.findCorrection(mask, truth, strokes);
            if (click.isEmpty()) break;
            strokes = click.get().addTo(strokes);
            mask = segmenter.apply(strokes);
        }
        return Agreement.computeIou(mask, truth);
    }

    /** The box excludes the image border, because grabCut needs background pixels to initialize. */
    static Trimap createBox(Mask truth) {
        Size size = truth.size();
        BoundingBox box = RunLengthRegion.of(truth).bounds().expand((int) (BOX_MARGIN * size.diagonal()));
        return Trimap.blank(size)
                .painted(SpanRegion.of(size.bounds()), Label.OUTSIDE)
                .painted(SpanRegion.of(box.intersection(size.bounds().expand(-1))), Label.UNKNOWN);
    }

    static Trimap createScribbles(Mask truth, RandomGenerator random) {
        GrayU8 pixels = truth.toGrayU8();
        Trimap strokes = Trimap.blank(truth.size());
        for (Label label : List.of(Label.OBJECT, Label.BACKGROUND)) {
            boolean isObject = label == Label.OBJECT;
            GrayF32 depths =
                    DistanceTransform.compute(pixels.width, pixels.height, i -> pixels.data[i] < 0 != isObject);
            double clearance = Math.min(3 * BRUSH_RADIUS * truth.size().diagonal(), ImageStatistics.max(depths) / 2);
            int[] starts = IntStream.range(0, depths.data.length)
                    .filter(i -> depths.data[i] > clearance)
                    .toArray();
            for (int i = 0; i < (isObject ? OBJECT_SCRIBBLE_COUNT : BACKGROUND_SCRIBBLE_COUNT); i++)
                strokes = strokes.painted(createScribble(depths, starts, clearance, random), label);
        }
        return strokes;
    }

    /** Returns a line from one of the pixel indices {@code starts}, along which {@code depths} exceeds {@code clearance}. */
    private static Capsule createScribble(GrayF32 depths, int[] starts, double clearance, RandomGenerator random) {
        double maxLength = MAX_SCRIBBLE_LENGTH * Math.hypot(depths.width, depths.height);
        Capsule longest = Capsule.disc(0, 0, 1);
        int longestLength = -1;
        for (int i = 0; i < CANDIDATE_COUNT; i++) {
            int start = starts[random.nextInt(starts.length)], row = start / depths.width, length = 0;
            double x = start % depths.width + 0.5, y = row + 0.5, angle = random.nextDouble(2 * Math.PI);
            double dx = Math.cos(angle), dy = Math.sin(angle);
            for (; length < maxLength; length++) {
                int nextX = (int) Math.floor(x + (length + 1) * dx), nextY = (int) Math.floor(y + (length + 1) * dy);
                if (!depths.isInBounds(nextX, nextY) || depths.get(nextX, nextY) <= clearance) break;
            }
            if (length <= longestLength) continue;
            longestLength = length;
            longest = new Capsule(x, y, x + length * dx, y + length * dy, Math.max(1, clearance / 3));
        }
        return longest;
    }
}
