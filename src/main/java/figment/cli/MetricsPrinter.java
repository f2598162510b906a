package figment.cli;

import com.fasterxml.jackson.annotation.JsonProperty;
import figment.evaluation.ImageMetrics;
import figment.evaluation.MetricsSummary;
import figment.format.io.Json;
import figment.image.Agreement;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints evaluation metrics as a tab-separated table or as JSON. */
final class MetricsPrinter {
    private MetricsPrinter() {}

    static void printTable(MetricsSummary summary, CommandConsole console) {
        Stream<String> clickColumns = IntStream.rangeClosed(
                        1, summary.computeMeanIouByClicks().size())
                .mapToObj(click -> "iou@" + click);
        console.printResult(Stream.concat(Stream.of("image", "iou", "accuracy", "boundary"), clickColumns)
                .toArray(String[]::new));
        for (ImageMetrics metrics : summary.perImage())
            console.printResult(formatRow(metrics.imageName(), metrics.agreement(), metrics.iouByClicks()));
        console.printResult(formatRow("mean", summary.computeMean(), summary.computeMeanIouByClicks()));
    }

    private static String[] formatRow(String name, Agreement agreement, List<Double> iouByClicks) {
        Stream<String> values = Stream.concat(
                        Stream.of(agreement.iou(), agreement.accuracy(), agreement.boundary()), iouByClicks.stream())
                .map(value -> String.format(Locale.ROOT, "%.4f", value));
        return Stream.concat(Stream.of(name), values).toArray(String[]::new);
    }

    static void printJson(MetricsSummary summary, CommandConsole console) {
        List<JsonRow> images = summary.perImage().stream()
                .map(metrics -> JsonRow.of(
                        metrics.imageName(), metrics.agreement(), metrics.iouByClicks(), metrics.confidence()))
                .toList();
        JsonRow mean =
                JsonRow.of(null, summary.computeMean(), summary.computeMeanIouByClicks(), OptionalDouble.empty());
        new String(Json.toPrettyContent(new JsonReport(mean, images)).toBytes(), StandardCharsets.UTF_8)
                .lines()
                .forEach(console::printResult);
    }

    private record JsonReport(
            @JsonProperty("mean") JsonRow mean,
            @JsonProperty("images") List<JsonRow> images) {}

    private record JsonRow(
            @JsonProperty("image") @Nullable String image,
            @JsonProperty("iou") double iou,
            @JsonProperty("accuracy") double accuracy,
            @JsonProperty("boundary") double boundary,
            @JsonProperty("iouByClicks") List<Double> iouByClicks,
            @JsonProperty("confidence") @Nullable Double confidence) {
        static JsonRow of(
                @Nullable String image, Agreement agreement, List<Double> iouByClicks, OptionalDouble confidence) {
            Double nullableConfidence = confidence.isPresent() ? confidence.getAsDouble() : null;
            return new JsonRow(
                    image,
                    agreement.iou(),
                    agreement.accuracy(),
                    agreement.boundary(),
                    iouByClicks,
                    nullableConfidence);
        }
    }
}
