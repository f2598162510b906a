package figment.evaluation;

import figment.format.Disk;
import figment.format.Png;
import figment.format.io.MessageFormatting;
import figment.image.Agreement;
import figment.image.Photo;
import figment.image.Size;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Builds the HTML evaluation report: mean metrics, the IoU distribution, IoU by click count, and overlays ranked by
 * IoU.
 */
public final class EvaluationReport {
    /** The legend for {@link #renderOverlay}. */
    public static final String COLOR_LEGEND =
            "The background is dimmed. False positives are orange, and false negatives are blue.";

    private static final int OVERLAY_WIDTH = 208;
    private static final int OVERLAY_HEIGHT = 260;

    /** Larger sets are subsampled at evenly spaced ranks, including the best and the worst image. */
    private static final int MAX_GALLERY_SIZE = 300;

    private static final int FALSE_POSITIVE_COLOR = 0xFF8A1F;
    private static final int FALSE_NEGATIVE_COLOR = 0x2F8FFF;

    private EvaluationReport() {}

    /** Renders a PNG thumbnail with the background dimmed and false positives and false negatives tinted. */
    public static byte[] renderOverlay(EvaluationCase evaluation) {
        Size fullSize = evaluation.image().size();
        Size size = fullSize.scale(
                Math.min((double) OVERLAY_WIDTH / fullSize.width(), (double) OVERLAY_HEIGHT / fullSize.height()));
        int[] pixels = evaluation.image().resize(size).pixels().clone();
        float[] predicted = evaluation.prediction().computeCoverage(size).data;
        float[] truth = evaluation.groundTruth().computeCoverage(size).data;
        for (int i = 0; i < pixels.length; i++) {
            int dimmed = pixels[i] >> 1 & 0x7F7F7F;
            if (predicted[i] > 0.5f != truth[i] > 0.5f) {
                int color = predicted[i] > 0.5f ? FALSE_POSITIVE_COLOR : FALSE_NEGATIVE_COLOR;
                pixels[i] = (dimmed >> 1 & 0x3F3F3F) + 3 * (color >> 2 & 0x3F3F3F);
            } else if (predicted[i] <= 0.5f) {
                pixels[i] = dimmed;
            }
        }
        return Png.rgb(new Photo(size, pixels)).toBytes();
    }

    /**
     * Creates the report page.
     *
     * @param conditions one line that describes the evaluation protocol
     * @param overlays maps an image name to its {@link #renderOverlay} thumbnail
     */
    public static HtmlPageBuilder createPage(
            String title, String conditions, MetricsSummary summary, Function<String, Disk.Content> overlays) {
        Agreement mean = summary.computeMean();
        HtmlPageBuilder page = new HtmlPageBuilder(title).addParagraph(conditions);
        page.addTable(
                List.of("Images", "Mean IoU", "Pixel accuracy", "Boundary F"),
                List.of(List.of(
                        String.valueOf(summary.perImage().size()),
                        HtmlPageBuilder.formatScore(mean.iou()),
                        HtmlPageBuilder.formatScore(mean.accuracy()),
                        HtmlPageBuilder.formatScore(mean.boundary()))));
        page.addParagraph("IoU is the intersection over union of the predicted and ground-truth masks. "
                + "Boundary F is the F-measure of their contours, with a tolerance of 0.8 % of the image diagonal.");
        page.addHeading("IoU distribution");
        double[] ious = getIous(summary.perImage());
        page.addChart(new SvgChart("IoU", "Images").addHistogram("", ious, computeAxisMinimum(ious), 1, 20));
        List<ImageMetrics> withConfidence = summary.perImage().stream()
                .filter(imageMetrics -> imageMetrics.confidence().isPresent())
                .toList();
        if (!withConfidence.isEmpty()) {
            double[] predictedIous = withConfidence.stream()
                    .mapToDouble(imageMetrics -> imageMetrics.confidence().getAsDouble())
                    .toArray();
            double[] diagonal = {Math.min(computeAxisMinimum(predictedIous), computeAxisMinimum(ious)), 1};
            page.addChart(new SvgChart("Estimated IoU", "IoU")
                    .addScatter(
                            MessageFormatting.formatCount(withConfidence.size(), "image") + " with an estimated IoU",
                            predictedIous,
                            getIous(withConfidence))
                    .addLine("Perfect estimate", diagonal, diagonal));
        }
        if (!summary.computeMeanIouByClicks().isEmpty()) addClickChart(page, summary);
        page.addHeading("Predictions by descending IoU");
        page.addParagraph(COLOR_LEGEND);
        return page.addGallery(createFigures(summary.sortByDescendingIou(), overlays));
    }

    private static double[] getIous(List<ImageMetrics> metrics) {
        return metrics.stream()
                .mapToDouble(imageMetrics -> imageMetrics.agreement().iou())
                .toArray();
    }

    private static double computeAxisMinimum(double[] ious) {
        return Math.min(0.9, Math.floor(10 * Arrays.stream(ious).min().orElse(0)) / 10);
    }

    private static void addClickChart(HtmlPageBuilder page, MetricsSummary summary) {
        double[] ious = DoubleStream.concat(
                        DoubleStream.of(summary.computeMean().iou()),
                        summary.computeMeanIouByClicks().stream().mapToDouble(iou -> iou))
                .toArray();
        page.addHeading("IoU by click count")
                .addParagraph("Each simulated click is at the innermost pixel of the remaining error.");
        page.addChart(new SvgChart("Clicks", "Mean IoU")
                .addLine("", IntStream.range(0, ious.length).asDoubleStream().toArray(), ious));
    }

    private static List<HtmlPageBuilder.Figure> createFigures(
            List<ImageMetrics> ranked, Function<String, Disk.Content> overlays) {
        int figureCount = Math.min(ranked.size(), MAX_GALLERY_SIZE);
        return IntStream.range(0, figureCount)
                .mapToObj(i -> ranked.get((int) ((long) i * (ranked.size() - 1) / Math.max(1, figureCount - 1))))
                .map(imageMetrics -> new HtmlPageBuilder.Figure(
                        overlays.apply(imageMetrics.imageName()),
                        HtmlPageBuilder.formatScore(imageMetrics.agreement().iou()) + " · " + imageMetrics.imageName()))
                .toList();
    }
}
