package figment.engine.matching;

import figment.image.BoundingBox;
import figment.image.Photo;
import figment.image.Size;
import figment.job.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The matches in a target image of the parts of a source image (Bart and Ullman, appendices I and II).
 *
 * @param levels the parts of each pyramid level, coarsest first
 */
public record PartCorrespondences(List<List<Part>> levels) {
    private static final int MAX_MATCHES = 4;
    private static final double MIN_ALTERNATIVE_PROBABILITY = 0.01;

    /** Windows within this many samples of a peak are merged into one match. */
    private static final int PEAK_RADIUS = 3;

    public static PartCorrespondences compute(Photo source, Photo target, PartSimilarity similarity, Job job) {
        List<PyramidLevel> levels = PyramidLevel.createPyramid(source.size());
        List<List<float[]>> evidence = new ArrayList<>();
        for (PyramidLevel level : levels) {
            double progressEnd =
                    0.9 * level.lattice().area() / levels.getLast().lattice().area();
            evidence.add(similarity.computeEvidence(
                    level, source, target, job.withProgressRange(progressEnd / 4, progressEnd)));
        }
        job.reportProgress("Computing match probabilities", 0.9);
        List<List<float[]>> marginals = FragmentTree.computeMarginals(levels, evidence, job);
        return new PartCorrespondences(IntStream.range(0, levels.size())
                .mapToObj(index -> {
                    PyramidLevel level = levels.get(index);
                    int[] fragments = level.getFragmentWindows();
                    return job.map(
                            fragments.length,
                            i -> new Part(
                                    level.toImageBox(
                                            level.getLeft(fragments[i]), level.getTop(fragments[i]), source.size()),
                                    findPeaks(level, marginals.get(index).get(i), target.size())));
                })
                .toList());
    }

    private static List<Match> findPeaks(PyramidLevel level, float[] marginal, Size target) {
        float[] remaining = marginal.clone();
        List<Match> matches = new ArrayList<>();
        for (int peakCount = 0; peakCount < MAX_MATCHES; peakCount++) {
            int best = 0;
            for (int i = 1; i < remaining.length; i++) if (remaining[i] > remaining[best]) best = i;
            BoundingBox peakRegion = new BoundingBox(level.getLeft(best), level.getTop(best), 1, 1)
                    .expand(PEAK_RADIUS)
                    .intersection(new BoundingBox(0, 0, level.columns(), level.rows()));
            double mass = 0, left = 0, top = 0;
            for (int y = peakRegion.y(); y < peakRegion.bottom(); y++) {
                for (int x = peakRegion.x(), i = y * level.columns() + x; x < peakRegion.right(); x++, i++) {
                    mass += remaining[i];
                    left += remaining[i] * x;
                    top += remaining[i] * y;
                    remaining[i] = 0;
                }
            }
            if (peakCount > 0 && mass < MIN_ALTERNATIVE_PROBABILITY) break;
            matches.add(new Match(level.toImageBox(left / mass, top / mass, target), Math.min(1, mass)));
        }
        return matches.stream()
                .sorted(Comparator.comparingDouble(match -> -match.probability))
                .toList();
    }

    /** Returns the part of {@code level} whose center is nearest to a point of the source image. */
    public Part findNearestPart(double x, double y, int level) {
        return Collections.min(
                levels.get(level),
                Comparator.comparingDouble(part -> Math.hypot(part.area.centerX() - x, part.area.centerY() - y)));
    }

    /** A fragment of the source image and its matches, in order of decreasing probability. */
    public record Part(BoundingBox area, List<Match> matches) {
        public Match bestMatch() {
            return matches.getFirst();
        }
    }

    /** A rectangle of the target image and the probability mass of its peak. */
    public record Match(BoundingBox area, double probability) {}
}
