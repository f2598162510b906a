package figment.format.annotation;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.io.Json;
import figment.format.io.MessageFormatting;
import figment.image.Size;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads COCO instance annotations: polygons, uncompressed RLE and compressed RLE. Ids may be numbers or strings. */
record CocoFile(
        @JsonProperty("info") @Nullable JsonNode info,
        @JsonProperty("images") List<Image> images,
        @JsonProperty("annotations") List<Instance> annotations,
        @JsonProperty("categories") List<Category> categories) {
    static final long MAX_FILE_BYTES = 2048L << 20;

    CocoFile {
        Json.requireKey(images, "images").forEach(image -> Json.requireKey(image, "images"));
        Json.requireKey(annotations, "annotations").forEach(instance -> Json.requireKey(instance, "annotations"));
        Json.requireKey(categories, "categories").forEach(category -> Json.requireKey(category, "categories"));
    }

    /** @param url names the image in LVIS, which has no {@code file_name} */
    record Image(
            @JsonProperty("id") String id,
            @JsonProperty("file_name") @Nullable String name,
            @JsonProperty("coco_url") @Nullable String url,
            @JsonProperty("width") int width,
            @JsonProperty("height") int height,
            @JsonProperty("state") @Nullable JsonNode state) {
        Image {
            Json.requireKey(id, "id");
            if (url == null) Json.requireKey(name, "file_name");
        }

        String resolveName() {
            return name != null ? name : Json.requireKey(url, "coco_url").replaceFirst("(?s).*/", "");
        }
    }

    record Category(
            @JsonProperty("id") String id,
            @JsonProperty("name") String name) {
        Category {
            Json.requireKey(id, "id");
            Json.requireKey(name, "name");
        }
    }

    record Instance(
            @JsonProperty("image_id") String imageId,
            @JsonProperty("category_id") String categoryId,
            @JsonProperty("segmentation") @Nullable Segmentation segmentation) {
        Instance {
            Json.requireKey(imageId, "image_id");
            Json.requireKey(categoryId, "category_id");
        }
    }

    /**
     * Polygons, or an RLE with its height and width. Stored as primitive arrays, because a dataset may have millions.
     */
    static final class Segmentation {
        private final double[][] polygons;
        private final int[] size;
        private final int[] runLengths;

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        Segmentation(JsonNode node) {
            JsonNode counts = node.path("counts");
            List<JsonNode> polygonNodes = !node.isArray()
                    ? List.of()
                    : node.path(0).isNumber()
                            ? List.of(node)
                            : node.valueStream().toList();
            polygons = polygonNodes.stream()
                    .map(polygon -> JsonNumbers.parseArray(polygon, "segmentation"))
                    .filter(polygon -> polygon.length > 0)
                    .toArray(double[][]::new);
            size = parseInts(node, "size");
            runLengths = counts.isString() ? CocoRle.decodeString(counts.asString()) : parseInts(node, "counts");
        }

        private static int[] parseInts(JsonNode parent, String key) {
            return parent.has(key) ? JsonNumbers.parseIntegers(parent.path(key), key) : new int[0];
        }

        boolean isEmpty() {
            return polygons.length == 0 && runLengths.length == 0;
        }

        void paint(InstanceRaster raster) {
            Size imageSize = raster.size();
            for (double[] polygon : polygons) CocoRle.paint(CocoRle.ofPolygon(polygon, imageSize), raster);
            if (runLengths.length == 0) return;
            if (size.length != 2 || size[0] != imageSize.height() || size[1] != imageSize.width()) {
                throw new IllegalArgumentException("the RLE 'size' " + Arrays.toString(size)
                        + " is not the height and width of a " + imageSize + " image");
            }
            CocoRle.paint(runLengths, raster);
        }
    }

    /** Returns one entry per listed image. An image with no instance has an empty mask. */
    static ShapeSetReader.Container parse(NamedFile file) {
        return Json.read(file.file(), CocoFile.class, MAX_FILE_BYTES).toContainer(file.file());
    }

    private ShapeSetReader.Container toContainer(Path file) {
        Map<String, String> classNamesById = new HashMap<>();
        for (Category category : categories) classNamesById.put(category.id(), category.name());
        Map<String, List<AnnotatedShape>> shapesByImageId = new HashMap<>();
        for (Image image : images) shapesByImageId.put(image.id(), new ArrayList<>());
        if (shapesByImageId.size() < images.size())
            throw new FileException(file, "is corrupt: 'images' contains duplicate ids");
        List<String> unknownImageIds = new ArrayList<>();
        for (Instance instance : annotations) {
            String className = classNamesById.get(instance.categoryId());
            if (className == null)
                throw new FileException(
                        file, "is corrupt: 'category_id' " + instance.categoryId() + " is not in 'categories'");
            List<AnnotatedShape> shapes = shapesByImageId.get(instance.imageId());
            if (shapes == null) unknownImageIds.add(instance.imageId());
            else shapes.add(createShape(className, instance.segmentation()));
        }
        if (!unknownImageIds.isEmpty() && unknownImageIds.size() == annotations.size())
            throw new FileException(
                    file, "is corrupt: 'image_id' " + unknownImageIds.getFirst() + " is not in 'images'");
        boolean isOwnExport =
                info != null && info.path("description").asString("").equals("Exported by Figment");
        return new ShapeSetReader.Container(
                images.stream()
                        .map(image -> new ImageShapes(
                                Annotation.createSourceName(image.resolveName(), file),
                                image.width(),
                                image.height(),
                                shapesByImageId.getOrDefault(image.id(), List.of()),
                                image.state() != null
                                        && ImageShapes.isUncheckedState(
                                                image.state().asString("")),
                                isOwnExport))
                        .toList(),
                List.copyOf(classNamesById.values()),
                unknownImageIds.isEmpty()
                        ? List.of()
                        : List.of("Skipped " + MessageFormatting.formatCount(unknownImageIds.size(), "annotation")
                                + " in " + file + " whose 'image_id' is not in 'images'."));
    }

    private static AnnotatedShape createShape(String className, @Nullable Segmentation segmentation) {
        return segmentation == null || segmentation.isEmpty()
                ? AnnotatedShape.createMissingArea(className, "an instance has a bounding box but no 'segmentation'")
                : AnnotatedShape.createArea(className, segmentation::paint);
    }
}
