package figment.engine.standard.dense;

import boofcv.struct.image.GrayF32;
import figment.engine.convnet.LogitPlane;
import figment.engine.features.ScribbleMaps;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.ParameterFreeStage;
import figment.image.Plane;
import figment.image.Size;
import figment.image.ops.DistanceTransform;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;
import figment.image.ops.ResizedPlane;
import figment.job.Job;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Applies scribbles to the network's logits as a local change of threshold, which follows faint structures without filling
 * the space between them. Each pixel takes the shift of the nearest scribble that contradicts the prediction; the segmenter
 * then limits the change to that scribble's region. The result is evaluated lazily at full resolution.
 */
public final class LogitShiftStage implements ParameterFreeStage {
    /** Plain background has logits near -8, so it stays background even if a scribble lies on similar pixels. */
    private static final float MAX_INCREASE = 3.5f;

    /** An increase raises the mean logit under the scribbles to this value. */
    private static final float TARGET_LOGIT = 1;

    /** By level of a {@link LogitPlane}, the probability scaled to [0, 255]. */
    private static final byte[] PROBABILITIES = new byte[LogitPlane.LEVEL_COUNT];

    static {
        for (int level = 0; level < PROBABILITIES.length; level++)
            PROBABILITIES[level] = (byte) Math.round(255 * LogitMath.sigmoid(LogitPlane.decode(level)));
    }

    @Override
    public String id() {
        return "logit-shift";
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        Size size = state.getImage().size();
        LogitPlane networkLogits = state.getNetworkLogits();
        Plane levels = networkLogits.size().equals(size)
                ? networkLogits.toPlane()
                : ResizedPlane.resizeBilinear(networkLogits.toPlane(), size);
        return (input, previous, _) -> {
            if (!input.hasScribbles())
                return previous.withProbability(input.trimap().overlayOn(new ShiftedProbability(levels, null)));
            GrayF32 shifts = computeShifts(previous.logits(), input.scribbles());
            byte[] shiftLevels = new byte[shifts.data.length];
            for (int i = 0; i < shiftLevels.length; i++) shiftLevels[i] = LogitPlane.encode(shifts.data[i]);
            Plane shiftPlane =
                    ResizedPlane.resizeBilinear(Plane.of(new Size(shifts.width, shifts.height), shiftLevels), size);
            return previous.withLogits("Scribbles", FloatImageOps.weightedSum(previous.logits(), 1, shifts, 1))
                    .withProbability(input.trimap().overlayOn(new ShiftedProbability(levels, shiftPlane)));
        };
    }

    private static GrayF32 computeShifts(GrayF32 logits, ScribbleMaps scribbles) {
        IntPredicate isMissed = i -> scribbles.isForeground(i) && logits.data[i] <= 0;
        IntPredicate isSpurious =
                i -> scribbles.isBackground(i) && scribbles.outside().data[i] == 0 && logits.data[i] > 0;
        OptionalDouble meanMissedLogit = IntStream.range(0, logits.data.length)
                .filter(isMissed)
                .mapToDouble(i -> logits.data[i])
                .average();
        float increase = meanMissedLogit.isEmpty()
                ? 0
                : Math.min(MAX_INCREASE, TARGET_LOGIT - (float) meanMissedLogit.getAsDouble());
        float[] toMissed = DistanceTransform.compute(logits.width, logits.height, isMissed).data;
        float[] toSpurious = DistanceTransform.compute(logits.width, logits.height, isSpurious).data;
        GrayF32 shifts = logits.createSameShape();
        for (int i = 0; i < toMissed.length; i++)
            shifts.data[i] = toSpurious[i] < toMissed[i] ? -LogitMath.MAX_LOGIT : increase;
        return shifts;
    }

    /** The probability of the sum of two planes of {@link LogitPlane} levels. */
    private record ShiftedProbability(
            Plane levels, @Nullable Plane shifts) implements Plane {
        @Override
        public Size size() {
            return levels.size();
        }

        @Override
        public void read(int x, int y, int step, int count, byte[] destination, int offset) {
            levels.read(x, y, step, count, destination, offset);
            if (shifts != null) {
                byte[] row = new byte[count];
                shifts.read(x, y, step, count, row, 0);
                for (int i = 0; i < count; i++)
                    destination[offset + i] = (byte) Math.clamp(
                            (destination[offset + i] & 0xFF) + (row[i] & 0xFF) - LogitPlane.ZERO_LEVEL, 0, 255);
            }
            for (int i = offset; i < offset + count; i++) destination[i] = PROBABILITIES[destination[i] & 0xFF];
        }
    }
}
