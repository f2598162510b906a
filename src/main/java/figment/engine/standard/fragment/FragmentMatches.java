package figment.engine.standard.fragment;

import static figment.engine.standard.fragment.DescriptorPlanes.WINDOW_SIZE;

import boofcv.struct.image.GrayF32;
import figment.engine.shape.Shift;
import figment.image.BoundingBox;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;

/** The nearest fragments for each window of one query image, and the foreground votes of their masks. */
public final class FragmentMatches {
    /** A 2D Hann window, which weights a fragment's vote highest at its center. */
    private static final float[] HANN_WEIGHTS = new float[WINDOW_SIZE * WINDOW_SIZE];

    static {
        for (int i = 0; i < HANN_WEIGHTS.length; i++)
            HANN_WEIGHTS[i] = computeHannWeight(i % WINDOW_SIZE) * computeHannWeight(i / WINDOW_SIZE);
    }

    private final Size size;
    private final FragmentSources sources;
    private final List<Shift> centers;
    private final List<TopKNeighbors> matches;
    private final GrayF32 nearestDistances;

    FragmentMatches(
            Size size,
            FragmentSources sources,
            List<Shift> centers,
            List<TopKNeighbors> matches,
            GrayF32 nearestDistances) {
        this.nearestDistances = nearestDistances;
        this.size = size;
        this.sources = sources;
        this.centers = centers;
        this.matches = matches;
    }

    private static float computeHannWeight(int position) {
        return (float) StrictMath.pow(StrictMath.sin(Math.PI * (position + 0.5) / WINDOW_SIZE), 2);
    }

    private BoundingBox getWindow(int index) {
        return new BoundingBox(
                centers.get(index).x() - WINDOW_SIZE / 2,
                centers.get(index).y() - WINDOW_SIZE / 2,
                WINDOW_SIZE,
                WINDOW_SIZE);
    }

    /** Returns the weighted foreground fraction of the votes on each pixel, in [0, 1]. */
    public GrayF32 computeVoteMap() {
        GrayF32 foregroundWeights = new GrayF32(size.width(), size.height());
        GrayF32 totalWeights = foregroundWeights.createSameShape();
        for (int i = 0; i < centers.size(); i++)
            accumulateVotes(getWindow(i), matches.get(i).getKeys(), foregroundWeights, totalWeights);
        return FloatImageOps.divide(foregroundWeights, totalWeights, 1e-6f);
    }

    private void accumulateVotes(BoundingBox window, int[] fragments, GrayF32 foregroundWeights, GrayF32 totalWeights) {
        byte[] votes = new byte[HANN_WEIGHTS.length];
        for (int fragment : fragments) sources.addMask(fragment, votes);
        BoundingBox box = window.intersection(size.bounds());
        for (int y = box.y(); y < box.bottom(); y++) {
            for (int x = box.x(), k = (y - window.y()) * WINDOW_SIZE + x - window.x(); x < box.right(); x++, k++) {
                foregroundWeights.data[y * foregroundWeights.width + x] += HANN_WEIGHTS[k] * (votes[k] & 0xFF);
                totalWeights.data[y * foregroundWeights.width + x] +=
                        HANN_WEIGHTS[k] * (fragments.length * FragmentSources.FOREGROUND_VALUE);
            }
        }
    }

    /** Returns an image with one pixel per window: the key distance to the window's nearest fragment. */
    public GrayF32 nearestDistances() {
        return nearestDistances;
    }

    /** Returns the matches whose windows overlap {@code box}, which is in the coordinates of {@code imageSize}. */
    public List<WeightedMatch> findMatchesOverlapping(BoundingBox box, Size imageSize) {
        BoundingBox queryBox = box.rescale(imageSize, size);
        List<WeightedMatch> overlapping = new ArrayList<>();
        for (int i = 0; i < centers.size(); i++) {
            BoundingBox window = getWindow(i);
            BoundingBox overlap = window.intersection(queryBox);
            if (overlap.isEmpty()) continue;
            BoundingBox localOverlap = new BoundingBox(
                    overlap.x() - window.x(), overlap.y() - window.y(), overlap.width(), overlap.height());
            float weightSum = 0;
            for (int y = localOverlap.y(); y < localOverlap.bottom(); y++) {
                for (int x = localOverlap.x(); x < localOverlap.right(); x++)
                    weightSum += HANN_WEIGHTS[y * WINDOW_SIZE + x];
            }
            for (int fragment : matches.get(i).getKeys()) {
                float weight = weightSum / (queryBox.width() * queryBox.height());
                overlapping.add(new WeightedMatch(
                        sources.getImageIndex(fragment),
                        sources.getNormalizedWindow(fragment),
                        weight,
                        sources.computeForegroundFraction(fragment, localOverlap)));
            }
        }
        return overlapping;
    }

    /**
     * One fragment's vote on a query box.
     *
     * @param window the fragment's bounds in its training image, normalized by that image's width and height
     * @param foregroundFraction the fraction of the overlap with the query box that the fragment's mask labels
     *     foreground
     */
    public record WeightedMatch(int imageIndex, Rectangle2D window, float weight, float foregroundFraction) {}
}
