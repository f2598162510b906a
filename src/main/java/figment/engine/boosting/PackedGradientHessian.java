package figment.engine.boosting;

import figment.image.ops.LogitMath;

/**
 * Packs the negative gradient ({@code target - p}) and the Hessian ({@code p * (1 - p)}) of the logistic loss into the
 * high and low halves of a {@code long}, in fixed point. One addition then sums both, exactly and in any order.
 */
final class PackedGradientHessian {
    private static final float FIXED_POINT_SCALE = 1 << 13;

    /** The largest number of packed values whose sum cannot overflow. */
    static final int MAX_SUMMAND_COUNT = Integer.MAX_VALUE / (int) FIXED_POINT_SCALE;

    /** Number of low bits of a logit that the table lookup ignores. */
    private static final int DROPPED_BITS = 3;

    /** Packed derivatives for a target of 0, indexed by logit. */
    private static final long[] BACKGROUND_TABLE = new long[1 << (Short.SIZE - DROPPED_BITS)];

    static {
        for (int i = 0; i < BACKGROUND_TABLE.length; i++) {
            short fixedPointLogit = (short) ((2 * i + 1) << (DROPPED_BITS - 1));
            float logit = (float) fixedPointLogit / BoostedTreeEnsemble.LOGIT_SCALE;
            // A residual gradient at a saturated pixel would increase its logit with every tree, until it overflowed.
            float probability = Math.abs(logit) < LogitMath.MAX_LOGIT ? LogitMath.sigmoid(logit) : logit > 0 ? 1 : 0;
            BACKGROUND_TABLE[i] = ((long) Math.round(-probability * FIXED_POINT_SCALE) << 32)
                    + Math.round(probability * (1 - probability) * FIXED_POINT_SCALE);
        }
    }

    private PackedGradientHessian() {}

    static short quantizeTarget(float foregroundFraction) {
        return (short) Math.round(foregroundFraction * FIXED_POINT_SCALE);
    }

    /**
     * Returns the packed derivatives at one pixel.
     *
     * @param fixedPointLogit the logit times {@link BoostedTreeEnsemble#LOGIT_SCALE}
     * @param target a result of {@link #quantizeTarget}
     */
    static long compute(int fixedPointLogit, short target) {
        return BACKGROUND_TABLE[(fixedPointLogit >> DROPPED_BITS) & (BACKGROUND_TABLE.length - 1)]
                + ((long) target << 32);
    }

    /** Returns the negative gradient, which is the direction in which the logit should move. */
    static float getGradient(long packed) {
        return (int) (packed >> 32) * (1 / FIXED_POINT_SCALE);
    }

    static float getHessian(long packed) {
        return (int) packed * (1 / FIXED_POINT_SCALE);
    }
}
