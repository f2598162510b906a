package figment.format.export;

import com.fasterxml.jackson.annotation.JsonProperty;
import figment.format.annotation.CocoRle;
import figment.format.io.Json;
import figment.image.BoundingBox;
import figment.image.Size;
import figment.image.ops.RunLengthRegion;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Exports a COCO instance segmentation dataset, with each instance as compressed RLE or as polygons. */
record CocoExporter(boolean usePolygons) implements Exporter {
    private static final int CATEGORY_ID = 1;

    private record PartialRecord(
            @JsonProperty("name") String name,
            @JsonProperty("width") int width,
            @JsonProperty("height") int height,
            @JsonProperty("state") String state,
            @JsonProperty("instances") List<Instance> instances) {}

    private record Instance(
            @JsonProperty("segmentation") Object segmentation,
            @JsonProperty("area") long area,
            @JsonProperty("box") int[] box) {}

    private record Rle(
            @JsonProperty("size") int[] size,
            @JsonProperty("counts") String counts) {}

    @Override
    public List<Output<ExportItem>> getImageOutputs(Target target, Context context) {
        Output<ExportItem> image = DatasetImageWriter.createOutput(target, context.selection());
        return List.of(
                image,
                new Output<>(
                        target.getPartialRecordName(),
                        item -> Json.toCompactContent(new PartialRecord(
                                image.name().substring(DatasetImageWriter.IMAGE_DIRECTORY.length()),
                                item.mask().size().width(),
                                item.mask().size().height(),
                                item.state(),
                                context.extractInstances(item).stream()
                                        .map(this::createInstance)
                                        .toList()))));
    }

    private Instance createInstance(RunLengthRegion region) {
        BoundingBox box = region.bounds();
        Size imageSize = region.imageSize();
        Object segmentation = usePolygons
                ? ContourExtractor.extractPolygons(region).stream()
                        .map(polygon -> ContourExtractor.mergeRings(List.of(polygon)))
                        .toList()
                : new Rle(new int[] {imageSize.height(), imageSize.width()}, CocoRle.encodeString(CocoRle.of(region)));
        return new Instance(segmentation, region.area(), new int[] {box.x(), box.y(), box.width(), box.height()});
    }

    @Override
    public List<Output<List<Path>>> getSummaryOutputs(Context context) {
        return List.of(new Output<>("annotations.json", partialFiles -> out -> {
            try (JsonGenerator json = Json.MAPPER.createGenerator(out)) {
                json.writeStartObject();
                json.writeObjectPropertyStart("info")
                        .writeStringProperty("description", "Exported by Figment")
                        .writeEndObject();
                json.writeArrayPropertyStart("licenses").writeEndArray();
                json.writeArrayPropertyStart("categories").writeStartObject();
                json.writeNumberProperty("id", CATEGORY_ID)
                        .writeStringProperty("name", context.className())
                        .writeStringProperty("supercategory", context.className());
                json.writeEndObject().writeEndArray();
                writeImages(partialFiles, json);
                writeAnnotations(partialFiles, json);
                json.writeEndObject();
            }
        }));
    }

    private static void writeImages(List<Path> partialFiles, JsonGenerator json) {
        json.writeArrayPropertyStart("images");
        for (int i = 0; i < partialFiles.size(); i++) {
            PartialRecord image = Exporter.readPartialRecord(partialFiles.get(i), PartialRecord.class);
            json.writeStartObject()
                    .writeNumberProperty("id", i + 1)
                    .writeStringProperty("file_name", image.name())
                    .writeNumberProperty("width", image.width())
                    .writeNumberProperty("height", image.height())
                    .writeStringProperty("state", image.state())
                    .writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeAnnotations(List<Path> partialFiles, JsonGenerator json) {
        json.writeArrayPropertyStart("annotations");
        for (int i = 0, id = 1; i < partialFiles.size(); i++) {
            for (Instance instance : Exporter.readPartialRecord(partialFiles.get(i), PartialRecord.class)
                    .instances()) {
                json.writeStartObject()
                        .writeNumberProperty("id", id++)
                        .writeNumberProperty("image_id", i + 1)
                        .writeNumberProperty("category_id", CATEGORY_ID)
                        .writeNumberProperty("iscrowd", 0)
                        .writeNumberProperty("area", instance.area())
                        .writePOJOProperty("bbox", instance.box())
                        .writePOJOProperty("segmentation", instance.segmentation())
                        .writeEndObject();
            }
        }
        json.writeEndArray();
    }
}
