package figment.format.export;

import static figment.format.io.Csv.escapeText;
import static figment.format.io.Csv.formatNumbers;

import com.fasterxml.jackson.annotation.JsonProperty;
import figment.format.Disk;
import figment.format.ImageFile;
import figment.format.PixelCalibration;
import figment.format.io.Json;
import figment.image.BoundingBox;
import figment.image.Size;
import figment.image.ops.RunLengthRegion;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Exports measurements: {@code objects.csv} has a row per instance, {@code images.csv} a row per image. Missing values
 * are empty cells.
 */
final class CsvExporter implements Exporter {
    private static final String OBJECT_COLUMNS = "image,state,object,area_px,perimeter_px,centroid_x_px,centroid_y_px,"
            + "major_axis_px,minor_axis_px,angle_deg,box_x_px,box_y_px,box_width_px,box_height_px,touches_edge,"
            + "mean,mean_red,mean_green,mean_blue,unit,area,perimeter,centroid_x,centroid_y,major_axis,minor_axis\n";
    private static final String IMAGE_COLUMNS =
            "image,state,confidence,width_px,height_px,objects,area_px,area_share,unit,pixel_width,pixel_height,area\n";

    private record PartialRecord(
            @JsonProperty("image") String imageRow,
            @JsonProperty("objects") String instanceRows) {}

    @Override
    public List<Output<ExportItem>> getImageOutputs(Target target, Context context) {
        return List.of(new Output<>(target.getPartialRecordName(), item -> {
            List<RunLengthRegion> instances = context.extractInstances(item);
            Optional<PixelCalibration> calibration = item.calibration().get();
            double[][] means = instances.isEmpty()
                    ? new double[0][]
                    : ImageFile.readRaster(item.imageFile().file(), item.selection())
                            .computeMeans(instances);
            String rowPrefix = escapeText(target.image().name()) + "," + item.state();
            String rows = IntStream.range(0, instances.size())
                    .mapToObj(i -> rowPrefix + "," + (i + 1) + ","
                            + formatInstanceCells(instances.get(i), means[i], calibration) + "\n")
                    .collect(Collectors.joining());
            return Json.toCompactContent(new PartialRecord(
                    rowPrefix + "," + formatImageCells(item, instances.size(), calibration) + "\n", rows));
        }));
    }

    private static String formatImageCells(ExportItem item, int instanceCount, Optional<PixelCalibration> calibration) {
        Size size = item.mask().size();
        double area = (double) item.mask().area();
        return String.join(
                ",",
                formatNumbers(
                        item.confidence().orElse(Double.NaN),
                        size.width(),
                        size.height(),
                        instanceCount,
                        area,
                        area / size.area()),
                calibration
                        .map(pixelSize -> escapeText(pixelSize.unit()) + ","
                                + formatNumbers(
                                        pixelSize.pixelWidth(),
                                        pixelSize.pixelHeight(),
                                        area * pixelSize.pixelWidth() * pixelSize.pixelHeight()))
                        .orElse(",,,"));
    }

    private static String formatInstanceCells(
            RunLengthRegion region, double[] means, Optional<PixelCalibration> calibration) {
        RegionProperties pixelProperties = RegionProperties.of(region, RegionProperties.PIXEL_UNITS);
        BoundingBox box = region.bounds();
        BoundingBox interior = region.imageSize().bounds().expand(-1);
        return String.join(
                ",",
                formatGeometry(pixelProperties),
                formatNumbers(pixelProperties.angle(), box.x(), box.y(), box.width(), box.height()),
                String.valueOf(!box.intersection(interior).equals(box)),
                formatNumbers(Arrays.stream(means).average().orElseThrow()),
                means.length == 3 ? formatNumbers(means) : ",,",
                calibration
                        .map(pixelSize -> escapeText(pixelSize.unit()) + ","
                                + formatGeometry(RegionProperties.of(region, pixelSize)))
                        .orElse(",,,,,,"));
    }

    private static String formatGeometry(RegionProperties properties) {
        return formatNumbers(
                properties.area(),
                properties.perimeter(),
                properties.centroidX(),
                properties.centroidY(),
                properties.majorAxis(),
                properties.minorAxis());
    }

    @Override
    public List<Output<List<Path>>> getSummaryOutputs(Context context) {
        return List.of(
                createTable("objects.csv", OBJECT_COLUMNS, PartialRecord::instanceRows),
                createTable("images.csv", IMAGE_COLUMNS, PartialRecord::imageRow));
    }

    private static Output<List<Path>> createTable(String name, String header, Function<PartialRecord, String> rows) {
        return new Output<>(name, partialFiles -> out -> {
            // Without a byte order mark, Excel decodes a CSV file in the system's legacy code page.
            boolean isAscii = partialFiles.stream()
                    .map(file -> rows.apply(Exporter.readPartialRecord(file, PartialRecord.class)))
                    .allMatch(StandardCharsets.US_ASCII.newEncoder()::canEncode);
            Disk.Content.of(isAscii ? header : "\uFEFF" + header).writeTo(out);
            for (Path file : partialFiles)
                Disk.Content.of(rows.apply(Exporter.readPartialRecord(file, PartialRecord.class)))
                        .writeTo(out);
        });
    }
}
