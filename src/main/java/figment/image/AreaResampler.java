package figment.image;

import java.util.Arrays;

/** Box-filter resampling of packed RGB pixels. The three channels are processed together in one {@code long}. */
final class AreaResampler {
    private static final int WEIGHT_BITS = 6;
    private static final int LANE_BITS = 21;
    private static final long ROUNDING = (1L | 1L << LANE_BITS | 1L << (2 * LANE_BITS)) << (2 * WEIGHT_BITS - 1);

    private AreaResampler() {}

    /**
     * Resamples the rectangle from (0, 0) to ({@code width}, {@code height}) of {@code image} to the {@code target}
     * size.
     */
    static Photo resize(Photo image, double width, double height, Size target) {
        int stride = image.size().width();
        FilterTaps horizontalTaps = new FilterTaps(width, stride, target.width());
        FilterTaps verticalTaps = new FilterTaps(height, image.size().height(), target.height());
        int[] source = image.pixels();
        int[] pixels = new int[target.area()];
        long[] row = new long[stride];
        for (int y = 0; y < target.height(); y++) {
            Arrays.fill(row, 0);
            for (int tap = y * verticalTaps.count; tap < (y + 1) * verticalTaps.count; tap++) {
                int start = verticalTaps.index[tap] * stride;
                int weight = verticalTaps.weight[tap];
                for (int x = 0; weight > 0 && x < stride; x++) row[x] += weight * unpackRgb(source[start + x]);
            }
            for (int x = 0; x < target.width(); x++) {
                long sum = ROUNDING;
                for (int tap = x * horizontalTaps.count; tap < (x + 1) * horizontalTaps.count; tap++) {
                    sum += horizontalTaps.weight[tap] * row[horizontalTaps.index[tap]];
                }
                pixels[y * target.width() + x] = packRgb(sum >> (2 * WEIGHT_BITS));
            }
        }
        return new Photo(target, pixels);
    }

    private static long unpackRgb(int rgb) {
        return (rgb & 0xFFL) | (rgb & 0xFF00L) << (LANE_BITS - 8) | (rgb & 0xFF0000L) << (2 * LANE_BITS - 16);
    }

    private static int packRgb(long lanes) {
        long red = (lanes >> (2 * LANE_BITS - 16)) & 0xFF0000;
        return 0xFF000000 | (int) (red | ((lanes >> (LANE_BITS - 8)) & 0xFF00) | (lanes & 0xFF));
    }

    /**
     * Source indices and weights of each target pixel along one axis. The filter is at least one source pixel wide, so
     * upsampling is linear interpolation.
     */
    private static final class FilterTaps {
        final int count;
        final int[] index;
        final int[] weight;

        FilterTaps(double extent, int sourceLength, int targetLength) {
            double step = extent / targetLength;
            double span = Math.max(1, step);
            count = (int) Math.ceil(span) + 1;
            index = new int[count * targetLength];
            weight = new int[count * targetLength];
            for (int i = 0; i < targetLength; i++) {
                double start = (i + 0.5) * step - span / 2;
                int assignedWeight = 0;
                for (int tap = 0; tap < count; tap++) {
                    int pixel = (int) Math.floor(start) + tap;
                    int cumulativeWeight =
                            (int) Math.round(Math.min(1, (pixel + 1 - start) / span) * (1 << WEIGHT_BITS));
                    index[i * count + tap] = Math.clamp(pixel, 0, sourceLength - 1);
                    weight[i * count + tap] = cumulativeWeight - assignedWeight;
                    assignedWeight = cumulativeWeight;
                }
            }
        }
    }
}
