package figment.image.ops;

import boofcv.struct.image.GrayF32;

/** Sigmoid and logit functions by table lookup. */
public final class LogitMath {
    /** Logits are clamped to ± this value. */
    public static final float MAX_LOGIT = 8;

    private static final int TABLE_STEPS = 4096;
    private static final float[] PROBABILITIES = new float[TABLE_STEPS + 1];
    private static final float[] LOGITS = new float[TABLE_STEPS + 1];

    static {
        for (int i = 0; i <= TABLE_STEPS; i++) {
            PROBABILITIES[i] = (float) (1 / (1 + StrictMath.exp(MAX_LOGIT - 2.0 * MAX_LOGIT * i / TABLE_STEPS)));
            LOGITS[i] = (float) Math.clamp(StrictMath.log((double) i / (TABLE_STEPS - i)), -MAX_LOGIT, MAX_LOGIT);
        }
    }

    private LogitMath() {}

    public static float sigmoid(float logit) {
        return PROBABILITIES[toTableIndex(logit * (TABLE_STEPS / (2 * MAX_LOGIT)) + TABLE_STEPS / 2f)];
    }

    public static float logit(float probability) {
        return LOGITS[toTableIndex(probability * TABLE_STEPS)];
    }

    public static GrayF32 toProbabilities(GrayF32 logits) {
        GrayF32 result = logits.createSameShape();
        for (int i = 0; i < result.data.length; i++) result.data[i] = sigmoid(logits.data[i]);
        return result;
    }

    /** Returns {@code 2 * sigmoid(logit) - 1} per pixel: -1 for background and 1 for foreground. */
    public static GrayF32 toSignedProbabilities(GrayF32 logits) {
        GrayF32 result = logits.createSameShape();
        for (int i = 0; i < result.data.length; i++) result.data[i] = 2 * sigmoid(logits.data[i]) - 1;
        return result;
    }

    public static GrayF32 toLogits(GrayF32 probabilities) {
        GrayF32 result = probabilities.createSameShape();
        for (int i = 0; i < result.data.length; i++) result.data[i] = logit(probabilities.data[i]);
        return result;
    }

    private static int toTableIndex(float position) {
        return Math.max(0, Math.min(TABLE_STEPS, (int) (position + 0.5f)));
    }
}
