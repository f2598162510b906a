package figment.kernel;

/**
 * Polynomial approximations of exp and log, accurate to a few parts per million. {@link VectorKernel} performs the same
 * operations, with bit-identical results.
 */
final class ExpLogApproximation {
    /** Adding this to a float of small magnitude rounds it to an integer, which occupies the low mantissa bits. */
    static final float ROUNDING_BIAS = 0x1.8p23f;

    static final int ROUNDING_BIAS_BITS = Float.floatToRawIntBits(ROUNDING_BIAS);
    static final int SQRT_HALF_BITS = Float.floatToRawIntBits((float) Math.sqrt(0.5));
    static final int MANTISSA_BITS = 23;
    static final float LN_2 = (float) Math.log(2);
    static final float LOG2_E = 1 / LN_2;

    /** Lower bound on a label's log weight relative to the maximum. It is negligible, and avoids subnormal products. */
    static final float MIN_LOG_WEIGHT = -50;

    private ExpLogApproximation() {}

    static float exp(float x) {
        float rounded = x * LOG2_E + ROUNDING_BIAS;
        float remainder = x - (rounded - ROUNDING_BIAS) * LN_2;
        float series = ((((remainder * (1f / 120) + 1f / 24) * remainder + 1f / 6) * remainder + 0.5f) * remainder + 1)
                        * remainder
                + 1;
        return Float.intBitsToFloat(
                Float.floatToRawIntBits(series) + (Float.floatToRawIntBits(rounded) << MANTISSA_BITS));
    }

    static float log(float x) {
        int bits = Float.floatToRawIntBits(x);
        int exponent = (bits - SQRT_HALF_BITS) >> MANTISSA_BITS;
        float mantissa = Float.intBitsToFloat(bits - (exponent << MANTISSA_BITS));
        float ratio = (mantissa - 1) / (mantissa + 1);
        float square = ratio * ratio;
        return ((square * 0.4f + 2f / 3) * square + 2) * ratio + exponent * LN_2;
    }
}
