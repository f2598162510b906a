package figment.format.export;

import boofcv.struct.image.GrayU8;
import figment.format.Disk;
import figment.format.Png;
import figment.format.io.Json;
import figment.image.BoundingBox;
import figment.image.Plane;
import figment.image.ops.RunLengthRegion;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Exports one labelme file per image. Instances are {@code mask} shapes, the only shape type that preserves holes. */
final class LabelmeExporter implements Exporter {
    /** The first labelme version that supports mask shapes. */
    private static final String VERSION = "5.4.0";

    @Override
    public List<Output<ExportItem>> getImageOutputs(Target target, Context context) {
        String name = target.stem() + ".json";
        return List.of(new Output<>(name, item -> {
            ObjectNode document = Json.MAPPER.createObjectNode().put("version", VERSION);
            document.putObject("flags").put("checked", item.isChecked());
            document.putArray("shapes")
                    .addAll(context.extractInstances(item).stream()
                            .map(region -> createMaskShape(region, context.className()))
                            .toList());
            Path directory =
                    Disk.toRealPath(Disk.getParent(context.outputDirectory().resolve(name)));
            Path imagePath = Disk.toRealPath(Disk.getParent(target.image().file()))
                    .resolve(Disk.getFileName(target.image().file()));
            return Json.toPrettyContent(document.put("imagePath", Disk.toRelativePath(directory, imagePath))
                    .putNull("imageData")
                    .put("imageHeight", item.mask().size().height())
                    .put("imageWidth", item.mask().size().width()));
        }));
    }

    private static ObjectNode createMaskShape(RunLengthRegion region, String label) {
        BoundingBox box = region.bounds();
        GrayU8 crop = new GrayU8(box.width(), box.height());
        for (RunLengthRegion.Run run : region.runs()) {
            int offset = crop.getIndex(run.from() - box.x(), run.y() - box.y());
            Arrays.fill(crop.data, offset, offset + run.length(), (byte) 255);
        }
        ObjectNode shape = Json.MAPPER.createObjectNode().put("label", label);
        shape.putPOJO("points", new int[][] {{box.x(), box.y()}, {box.right() - 1, box.bottom() - 1}})
                .putNull("group_id")
                .put("description", "")
                .put("shape_type", "mask")
                .putObject("flags");
        return shape.put(
                "mask",
                Base64.getEncoder().encodeToString(Png.grey(Plane.of(crop)).toBytes()));
    }
}
