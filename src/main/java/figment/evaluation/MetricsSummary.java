package figment.evaluation;

import figment.image.Agreement;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Aggregates the metrics of one or more images, all evaluated with the same click count. */
public record MetricsSummary(List<ImageMetrics> perImage) {
    public Agreement computeMean() {
        return new Agreement(
                computeMean(metrics -> metrics.agreement().iou()),
                computeMean(metrics -> metrics.agreement().accuracy()),
                computeMean(metrics -> metrics.agreement().boundary()));
    }

    /** Returns the mean IoU after each simulated click. */
    public List<Double> computeMeanIouByClicks() {
        return IntStream.range(0, perImage.getFirst().iouByClicks().size())
                .mapToObj(click -> computeMean(metrics -> metrics.iouByClicks().get(click)))
                .toList();
    }

    public List<ImageMetrics> sortByDescendingIou() {
        return perImage.stream()
                .sorted(Comparator.comparingDouble(
                        metrics -> -metrics.agreement().iou()))
                .toList();
    }

    private double computeMean(ToDoubleFunction<ImageMetrics> metric) {
        return perImage.stream().mapToDouble(metric).average().orElseThrow();
    }
}
