package figment.format.export;

import figment.format.Disk;
import figment.image.ops.RunLengthRegion;
import java.io.File;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Exports an Ultralytics YOLO segmentation dataset, with the split in {@code train.txt} and {@code val.txt}. Label files have no field for a mask's state, so {@code unchecked.txt} lists the images whose masks are unchecked. */
final class YoloExporter implements Exporter {
    private static final String UNCHECKED_LIST = "unchecked.txt";

    /** Ultralytics replaces every "./" in a listed path with the dataset's directory, not only the leading one. */
    @Override
    public String sanitizeStem(String stem) {
        return stem.replace("./", "_/");
    }

    @Override
    public List<Output<ExportItem>> getImageOutputs(Target target, Context context) {
        Output<ExportItem> image = DatasetImageWriter.createOutput(target, context.selection());
        // YOLO derives the label path by replacing the last "images" directory in the image path with "labels".
        String labelFileName =
                (DatasetImageWriter.IMAGE_DIRECTORY + target.stem()).replaceFirst("(?s)^(.*/)?images/", "$1labels/")
                        + ".txt";
        return List.of(
                image,
                new Output<>(
                        labelFileName,
                        item -> Disk.Content.of(context.extractInstances(item).stream()
                                .map(YoloExporter::formatRow)
                                .collect(Collectors.joining()))),
                DatasetSplit.createPartialRecord(target, "./" + image.name()));
    }

    private static String formatRow(RunLengthRegion region) {
        int[] points = ContourExtractor.mergeRings(ContourExtractor.extractPolygons(region));
        StringJoiner row = new StringJoiner(" ", "0 ", "\n");
        for (int i = 0; i < points.length; i++) {
            int sideLength =
                    i % 2 == 0 ? region.imageSize().width() : region.imageSize().height();
            row.add(BigDecimal.valueOf(Math.round(1e6 * points[i] / sideLength), 6)
                    .toPlainString());
        }
        return row.toString();
    }

    @Override
    public List<Output<List<Path>>> getSummaryOutputs(Context context) {
        String yaml = "train: train.txt\nval: val.txt\nnames:\n  0: " + quoteYaml(context.className()) + "\n";
        return List.of(
                new Output<>("train.txt", DatasetSplit::formatTrainingList),
                new Output<>("val.txt", DatasetSplit::formatValidationList),
                new Output<>(
                        UNCHECKED_LIST, partialFiles -> formatUncheckedList(partialFiles, context.outputDirectory())),
                new Output<>("data.yaml", _ -> Disk.Content.of(yaml)));
    }

    /** Lists the images with unchecked masks, including those that remain from an earlier export of other images. */
    private static Disk.Content formatUncheckedList(List<Path> partialFiles, Path outputDirectory) {
        Map<String, Boolean> isCheckedByLine = new TreeMap<>();
        Path listFile = outputDirectory.resolve(UNCHECKED_LIST);
        if (Files.isRegularFile(listFile)) {
            new String(Disk.Content.copyOf(listFile).toBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> new File(outputDirectory.toFile(), line).isFile())
                    .forEach(line -> isCheckedByLine.put(line, false));
        }
        DatasetSplit.readMembers(partialFiles)
                .forEach(member -> isCheckedByLine.put(member.line(), member.isChecked()));
        isCheckedByLine.values().removeIf(Boolean::booleanValue);
        return DatasetSplit.formatLines(isCheckedByLine.keySet().stream());
    }

    /**
     * Returns a double-quoted, escaped YAML scalar, so that names such as {@code no} or {@code a: b} parse as strings.
     */
    private static String quoteYaml(String name) {
        return name.codePoints()
                .mapToObj(codePoint -> Character.isLetterOrDigit(codePoint) || " -_.".indexOf(codePoint) >= 0
                        ? Character.toString(codePoint)
                        : "\\U" + HexFormat.of().toHexDigits(codePoint))
                .collect(Collectors.joining("", "\"", "\""));
    }
}
