package figment.engine.standard.boundary;

import boofcv.struct.image.GrayF32;

/**
 * Removes small connected components and holes whose total absolute logit is low. A small component with confident
 * logits is kept.
 */
final class LowConfidenceComponentFilter {
    /** A component is flipped if the sum of its absolute logits is below this value. */
    private static final float MIN_LOGIT_SUM = 24;

    private static final int MAX_COMPONENT_AREA = 256;

    private LowConfidenceComponentFilter() {}

    static void applyInPlace(GrayF32 logits) {
        float[] values = logits.data;
        int[] visitedBy = new int[values.length];
        int[] component = new int[MAX_COMPONENT_AREA + 4];
        for (int start = 1; start < values.length; start++) {
            if (values[start] > 0 == values[start - 1] > 0 || visitedBy[start] != 0) continue;
            for (int i = collectLowConfidenceComponent(logits, start, visitedBy, component) - 1; i >= 0; i--) {
                values[component[i]] = values[component[i]] > 0 ? -1 : 1;
            }
        }
    }

    /**
     * Collects the 4-connected component of {@code start} into {@code component} and returns its size, or returns 0 as
     * soon as it exceeds a limit.
     */
    private static int collectLowConfidenceComponent(GrayF32 logits, int start, int[] visitedBy, int[] component) {
        float[] values = logits.data;
        int width = logits.width;
        component[0] = start;
        visitedBy[start] = start;
        int size = 1;
        float logitSum = 0;
        for (int head = 0; head < size; head++) {
            int pixel = component[head];
            logitSum += Math.abs(values[pixel]);
            if (logitSum >= MIN_LOGIT_SUM || size >= MAX_COMPONENT_AREA) return 0;
            int left = pixel % width > 0 ? pixel - 1 : pixel;
            int right = (pixel + 1) % width > 0 ? pixel + 1 : pixel;
            for (int neighbor : new int[] {left, right, pixel - width, pixel + width}) {
                if (neighbor < 0 || neighbor >= values.length || visitedBy[neighbor] == start) continue;
                if (values[neighbor] > 0 != values[start] > 0) continue;
                if (visitedBy[neighbor] != 0) return 0;
                visitedBy[neighbor] = start;
                component[size++] = neighbor;
            }
        }
        return size;
    }
}
