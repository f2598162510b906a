package figment.engine.standard.dense;

import figment.engine.convnet.LabeledImage;
import figment.engine.convnet.LogitPlane;
import figment.engine.serialization.ModelArchive;
import figment.image.Mask;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;
import figment.image.ops.RunLengthRegion;
import figment.job.Job;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Turns the network's logits into a mask: a threshold, then a filter of small connected components.
 *
 * @param thresholdLevel the lowest foreground level of a {@link LogitPlane}
 * @param minComponentArea in pixels at the network's resolution
 */
record DecisionRule(int thresholdLevel, int minComponentArea) {
    static final DecisionRule DEFAULT = new DecisionRule(LogitPlane.ZERO_LEVEL, 0);

    private static final int MAX_THRESHOLD_SHIFT = 3 * LogitPlane.LEVELS_PER_LOGIT / 2;

    private static final int PRIOR_ITERATION_COUNT = 3;

    /** In logits. It keeps the estimate from running away when the foreground is very rare. */
    private static final float MAX_PRIOR_SHIFT = 2.5f;

    private static final List<Integer> COMPONENT_AREAS = List.of(0, 8, 32, 128);

    /** Selects the threshold, and then the component area, with the highest mean IoU on completely labeled images. */
    static DecisionRule fitToMasks(List<LogitPlane> predictions, List<LabeledImage> images, Job job) {
        List<LevelHistogram> histograms = job.map(
                images.size(),
                i -> LevelHistogram.of(predictions.get(i), images.get(i).foreground()));
        int threshold = findBestLevel(level -> histograms.stream()
                .mapToDouble(histogram -> histogram.computeIou(level))
                .sum());
        DecisionRule best = new DecisionRule(threshold, 0);
        double bestScore = -1;
        for (int area : COMPONENT_AREAS) {
            DecisionRule rule = new DecisionRule(threshold, area);
            double score = job.map(images.size(), i -> rule.computeIou(predictions.get(i), images.get(i))).stream()
                    .mapToDouble(Double::doubleValue)
                    .sum();
            if (score > bestScore) {
                best = rule;
                bestScore = score;
            }
        }
        return best;
    }

    /**
     * Corrects for the class prior of strokes, which cover rare foreground far more densely than background. The threshold is
     * the log ratio of the foreground odds among the strokes to those among all pixels, which are estimated with it.
     */
    static DecisionRule fitToPrior(List<LogitPlane> predictions, List<LabeledImage> images) {
        double foregroundCount = images.stream()
                .mapToDouble(image -> FloatImageOps.sum(image.foreground()))
                .sum();
        float strokeLogit = LogitMath.logit((float) (foregroundCount
                / images.stream().mapToDouble(LabeledImage::countLabeledPixels).sum()));
        List<LevelHistogram> histograms =
                predictions.stream().map(LevelHistogram::ofExpected).toList();
        int threshold = LogitPlane.ZERO_LEVEL;
        for (int iteration = 0; iteration < PRIOR_ITERATION_COUNT; iteration++) {
            int level = threshold;
            double fraction = histograms.stream()
                    .mapToDouble(histogram -> histogram.computeFraction(level))
                    .average()
                    .orElseThrow();
            threshold = LogitPlane.encode(Math.clamp(
                            strokeLogit - LogitMath.logit((float) fraction), -MAX_PRIOR_SHIFT, MAX_PRIOR_SHIFT))
                    & 0xFF;
        }
        return new DecisionRule(threshold, 0);
    }

    /** Returns the level with the highest score, and of equals the one nearest to a logit of 0. */
    private static int findBestLevel(ToDoubleFunction<Integer> score) {
        return IntStream.rangeClosed(
                        LogitPlane.ZERO_LEVEL - MAX_THRESHOLD_SHIFT, LogitPlane.ZERO_LEVEL + MAX_THRESHOLD_SHIFT)
                .boxed()
                .max(Comparator.comparingDouble(score)
                        .thenComparingInt(level -> -Math.abs(level - LogitPlane.ZERO_LEVEL)))
                .orElseThrow();
    }

    /** Returns logits that are shifted to put the threshold at 0, and are just negative in small components. */
    LogitPlane apply(LogitPlane logits) {
        byte[] values = new byte[logits.values().length];
        for (int i = 0; i < values.length; i++)
            values[i] = (byte) Math.clamp(logits.getLevel(i) + LogitPlane.ZERO_LEVEL - thresholdLevel, 0, 255);
        LogitPlane result = new LogitPlane(logits.size(), values);
        if (minComponentArea == 0) return result;
        for (RunLengthRegion component :
                RunLengthRegion.of(Mask.where(result.toPlane())).findConnectedComponents()) {
            if (component.area() >= minComponentArea) continue;
            for (RunLengthRegion.Run run : component.runs()) {
                int row = run.y() * logits.size().width();
                Arrays.fill(values, row + run.from(), row + run.to(), LogitPlane.encode(-0.5f));
            }
        }
        return result;
    }

    double computeIou(LogitPlane logits, LabeledImage image) {
        return LevelHistogram.of(apply(logits), image.foreground()).computeIou(LogitPlane.ZERO_LEVEL);
    }

    /** Returns the IoU that the thresholded logits would have if they were calibrated. */
    double estimateIou(LogitPlane logits) {
        return LevelHistogram.ofExpected(logits).computeIou(thresholdLevel);
    }

    double getThresholdProbability() {
        return LogitMath.sigmoid((float) (thresholdLevel - LogitPlane.ZERO_LEVEL) / LogitPlane.LEVELS_PER_LOGIT);
    }

    void save(ModelArchive archive) {
        archive.put("network.threshold", thresholdLevel);
        archive.put("network.min-area", minComponentArea);
    }

    static DecisionRule load(ModelArchive archive) {
        return new DecisionRule(
                archive.getInt("network.threshold", 0, 255), archive.getInt("network.min-area", 0, Integer.MAX_VALUE));
    }
}
