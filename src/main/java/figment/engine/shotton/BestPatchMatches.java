package figment.engine.shotton;

import figment.kernel.Matrix;
import java.util.Arrays;

/**
 * The minimum-cost appearance patch for each pair of shape shift and grid cell, for one region (object or background)
 * of a shape.
 *
 * <p>The patch index is packed into the lowest 8 bits of the float cost. Non-negative floats order like their bit
 * patterns, so updating both is one integer minimum, which the JIT compiler vectorizes.
 */
final class BestPatchMatches {
    /** The number of patch indices that fit in the packed bits. */
    static final int MAX_PATCHES = 256;

    private static final int COST_MASK = -MAX_PATCHES;

    private final int stride;
    private final int[] packed;

    /** Creates a table with the dimensions and stride of {@code template}, with every cost at its maximum. */
    BestPatchMatches(Matrix template) {
        stride = template.stride();
        packed = new int[template.rows() * stride];
        Arrays.fill(packed, Float.floatToRawIntBits(Float.MAX_VALUE));
    }

    BestPatchMatches(BestPatchMatches other) {
        stride = other.stride;
        packed = other.packed.clone();
    }

    void updateMinimum(int offset, float cost, int patchIndex) {
        packed[offset] = Math.min(packed[offset], (Float.floatToRawIntBits(Math.abs(cost)) & COST_MASK) | patchIndex);
    }

    float getCost(int offset) {
        return Float.intBitsToFloat(packed[offset] & COST_MASK);
    }

    int getPatchIndex(int window, int cell) {
        return packed[window * stride + cell] & ~COST_MASK;
    }
}
