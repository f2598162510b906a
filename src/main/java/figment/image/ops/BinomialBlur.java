package figment.image.ops;

import boofcv.struct.image.GrayF32;
import figment.kernel.ComputeKernels;

/**
 * Separable à trous blur: applies the kernel [1, 2, 1] / 4 with tap spacings 1, 2, 4, ... up to the radius, which gives
 * a σ of about 0.8 times the radius. Borders are replicated. An instance reuses one buffer for images of one size, and
 * is not thread-safe.
 */
public final class BinomialBlur {
    private final GrayF32 rowPassBuffer;

    public BinomialBlur(GrayF32 template) {
        rowPassBuffer = template.createSameShape();
    }

    public GrayF32 apply(GrayF32 map, int radius) {
        return applyInto(map.createSameShape(), map, 1, radius);
    }

    /**
     * Applies the passes from spacing {@code firstStep} to {@code radius}, to continue a blur of radius
     * {@code firstStep / 2}. Returns {@code result}, which may be {@code map}.
     */
    public GrayF32 applyInto(GrayF32 result, GrayF32 map, int firstStep, int radius) {
        for (int step = firstStep; step <= radius; step *= 2) {
            smoothRows(step == firstStep ? map : result, step);
            for (int y = 0; y < map.height; y++) {
                int above = Math.max(y - step, 0) * map.width;
                int below = Math.min(y + step, map.height - 1) * map.width;
                ComputeKernels.PREFERRED.smooth(
                        rowPassBuffer.data, above, y * map.width, below, result.data, map.width);
            }
        }
        return result;
    }

    private void smoothRows(GrayF32 map, int step) {
        float[] in = map.data, out = rowPassBuffer.data;
        int last = map.width - 1;
        ComputeKernels.PREFERRED.smooth(in, 0, step, 2 * step, out, in.length - 2 * step);
        for (int start = 0; start < in.length; start += map.width) {
            for (int x = 0; x < Math.min(step, map.width); x++) {
                int left = start + x;
                int right = start + last - x;
                out[left] = (in[start] + in[start + Math.min(x + step, last)]) * 0.25f + in[left] * 0.5f;
                out[right] = (in[start + Math.max(last - x - step, 0)] + in[start + last]) * 0.25f + in[right] * 0.5f;
            }
        }
    }
}
