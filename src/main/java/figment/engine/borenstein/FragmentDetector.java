package figment.engine.borenstein;

import boofcv.struct.image.GrayF32;
import figment.image.Patch;
import figment.image.ops.FloatImageOps;
import figment.job.Job;
import figment.kernel.Matrix;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the best match of each fragment in an image by template matching (eq. 3.7, 3.9 and 3.14). Fragments with the
 * same anchor share their search windows, so their correlations reduce to a few matrix products.
 *
 * <p>Departure from the papers: the search is limited to the neighborhood of the anchor. The papers specify no edge
 * measure; here it combines the alignment of the image gradients with the mask contour, and the absolute NCC of the
 * image with the mask.
 */
final class FragmentDetector {
    /** Added to the intensity variance of every window, so that a constant window has zero correlation. */
    private static final float VARIANCE_EPSILON = 2e-4f;

    /** Added to the sum of squared edge responses of every window, for the same reason. */
    private static final float EDGE_ENERGY_EPSILON = 2;

    /** The w of eq. 3.14. The next two weights are those of the two parts of its edge term. */
    private static final float NCC_WEIGHT = 0.25f;

    private static final float CONTOUR_WEIGHT = 0.6f;
    private static final float MASK_NCC_WEIGHT = 0.15f;

    private final List<Fragment> fragments;
    private final FragmentSimilarityMetric metric;
    private final List<AnchorGroup> groups;

    FragmentDetector(List<Fragment> fragments, FragmentSimilarityMetric metric) {
        this.fragments = fragments;
        this.metric = metric;
        Map<NormalizedRectangle, List<Integer>> indicesByAnchor = IntStream.range(0, fragments.size())
                .boxed()
                .collect(
                        Collectors.groupingBy(i -> fragments.get(i).anchor(), LinkedHashMap::new, Collectors.toList()));
        groups = indicesByAnchor.entrySet().stream()
                .map(entry -> new AnchorGroup(new SearchWindows(entry.getKey()), entry.getValue()))
                .toList();
    }

    /** Returns the best match of each fragment, in fragment order, including matches below the threshold. */
    List<FragmentDetection> findBestMatches(NormalizedGrayImage image, Job job) {
        FragmentDetection[] matches = new FragmentDetection[fragments.size()];
        job.forEach(groups.size(), group -> groups.get(group).search(image, matches));
        return List.of(matches);
    }

    private static GrayF32 downsample(Patch patch) {
        GrayF32 map = new GrayF32(patch.side(), patch.side());
        map.data = patch.values();
        return FloatImageOps.downsampleByTwo(map);
    }

    /**
     * Normalizes to zero weighted mean and unit weighted norm. A dot product with the result is the numerator of an
     * NCC.
     */
    private static float[] standardize(float[] values, float[] weights) {
        float total = 1e-6f, sum = 0, squares = 0;
        for (int i = 0; i < values.length; i++) {
            total += weights[i];
            sum += weights[i] * values[i];
        }
        float[] result = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            result[i] = weights[i] * (values[i] - sum / total);
            squares += result[i] * (values[i] - sum / total);
        }
        for (int i = 0; i < values.length; i++) result[i] /= (float) Math.sqrt(squares + VARIANCE_EPSILON * total);
        return result;
    }

    /** Returns the two edge planes of {@code mask}, concatenated and scaled to unit norm. */
    private static float[] computeContourTemplate(GrayF32 mask) {
        GrayF32 cosines = mask.createSameShape();
        GrayF32 sines = mask.createSameShape();
        GrayF32 magnitude = NormalizedGrayImage.computeGradients(mask, cosines, sines);
        float norm = (float) Math.sqrt(FloatImageOps.sum(FloatImageOps.multiply(magnitude, magnitude)) + 1);
        float[] template = Arrays.copyOf(FloatImageOps.scale(cosines, 1 / norm).data, 2 * SearchWindows.SAMPLE_COUNT);
        System.arraycopy(
                FloatImageOps.scale(sines, 1 / norm).data,
                0,
                template,
                SearchWindows.SAMPLE_COUNT,
                SearchWindows.SAMPLE_COUNT);
        return template;
    }

    /** The fragments that share one anchor, with one template row per fragment. */
    private final class AnchorGroup {
        private final SearchWindows windows;
        private final List<Integer> fragmentIndices;
        private final Matrix grayTemplates;
        private final Matrix maskTemplates;
        private final Matrix contourTemplates;
        /** NCC weights: row 0 is all ones; with a masked metric, one row per fragment mask follows. */
        private final Matrix supports;

        private final float[] areas;

        AnchorGroup(SearchWindows windows, List<Integer> fragmentIndices) {
            this.windows = windows;
            this.fragmentIndices = fragmentIndices;
            boolean masked = metric == FragmentSimilarityMetric.MASKED_NCC_AND_EDGE;
            int maskCount = masked ? fragmentIndices.size() : 0;
            grayTemplates = new Matrix(fragmentIndices.size(), SearchWindows.SAMPLE_COUNT);
            maskTemplates = new Matrix(maskCount, SearchWindows.SAMPLE_COUNT);
            contourTemplates = new Matrix(maskCount, 2 * SearchWindows.SAMPLE_COUNT);
            supports = new Matrix(1 + maskCount, SearchWindows.SAMPLE_COUNT);
            areas = new float[supports.rows()];
            float[] uniformWeights = new float[SearchWindows.SAMPLE_COUNT];
            Arrays.fill(uniformWeights, 1);
            supports.setRow(0, uniformWeights);
            areas[0] = SearchWindows.SAMPLE_COUNT;
            for (int row = 0; row < fragmentIndices.size(); row++) {
                Fragment fragment = fragments.get(fragmentIndices.get(row));
                GrayF32 mask = downsample(fragment.mask());
                grayTemplates.setRow(
                        row, standardize(downsample(fragment.gray()).data, masked ? mask.data : uniformWeights));
                if (masked) {
                    supports.setRow(1 + row, mask.data);
                    areas[1 + row] = FloatImageOps.sum(mask) + 1e-3f;
                    maskTemplates.setRow(row, standardize(mask.data, uniformWeights));
                    contourTemplates.setRow(row, computeContourTemplate(mask));
                }
            }
        }

        void search(NormalizedGrayImage image, FragmentDetection[] matches) {
            Matrix gray = windows.extractSamples(List.of(image.gray()));
            Matrix scores = computeScores(gray, image);
            float[] values = scores.values();
            for (int row = 0; row < fragmentIndices.size(); row++) {
                int start = row * scores.stride();
                int best = start;
                for (int i = start; i < start + scores.columns(); i++) if (values[i] > values[best]) best = i;
                int fragmentIndex = fragmentIndices.get(row);
                matches[fragmentIndex] = new FragmentDetection(
                        fragments.get(fragmentIndex), windows.getLocation(best - start), values[best]);
            }
        }

        private Matrix computeScores(Matrix gray, NormalizedGrayImage image) {
            float[] inverseNorms = computeInverseNorms(gray);
            Matrix scores = grayTemplates.multiply(gray);
            float[] ncc = scores.values();
            int stride = scores.stride();
            if (metric == FragmentSimilarityMetric.ABSOLUTE_NCC) {
                for (int start = 0; start < scores.rows() * stride; start += stride) {
                    for (int i = 0; i < stride; i++) ncc[start + i] = Math.abs(ncc[start + i]) * inverseNorms[i];
                }
                return scores;
            }
            Matrix edges = windows.extractSamples(image.edges());
            float[] energy = new float[stride];
            for (int start = 0; start < edges.rows() * stride; start += stride) {
                for (int i = 0; i < stride; i++) energy[i] += edges.values()[start + i] * edges.values()[start + i];
            }
            for (int i = 0; i < stride; i++) energy[i] = 1 / (float) Math.sqrt(energy[i] + EDGE_ENERGY_EPSILON);
            float[] contourScores = contourTemplates.multiply(edges).values();
            float[] maskScores = maskTemplates.multiply(gray).values();
            for (int start = 0; start < scores.rows() * stride; start += stride) {
                for (int i = 0, offset = start; i < stride; i++, offset++) {
                    ncc[offset] = NCC_WEIGHT * ncc[offset] * inverseNorms[stride + offset]
                            + CONTOUR_WEIGHT * contourScores[offset] * energy[i]
                            + MASK_NCC_WEIGHT * Math.abs(maskScores[offset]) * inverseNorms[i];
                }
            }
            return scores;
        }

        /** Returns the reciprocal of the weighted, mean-subtracted norm for each support (row) and window (column). */
        private float[] computeInverseNorms(Matrix gray) {
            Matrix squared = new Matrix(gray.rows(), gray.columns());
            float[] in = gray.values(), out = squared.values();
            for (int i = 0; i < in.length; i++) out[i] = in[i] * in[i];
            float[] sums = supports.multiply(gray).values();
            float[] result = supports.multiply(squared).values();
            for (int row = 0; row < supports.rows(); row++) {
                float area = areas[row];
                for (int i = row * gray.stride(); i < (row + 1) * gray.stride(); i++) {
                    result[i] = 1 / (float) Math.sqrt(result[i] - sums[i] * sums[i] / area + VARIANCE_EPSILON * area);
                }
            }
            return result;
        }
    }
}
