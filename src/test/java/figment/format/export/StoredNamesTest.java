package figment.format.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.Method;
import figment.engine.setting.Settings;
import figment.format.Disk;
import figment.format.Grouping;
import figment.format.ImageFile;
import figment.format.ModelFile;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.PixelCalibration;
import figment.format.Png;
import figment.format.TestFiles;
import figment.format.io.Json;
import figment.image.Mask;
import figment.image.Size;
import figment.image.Trimap;
import figment.job.Job;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Asserts the exact JSON keys, key order and identifiers in stored files, so that a Java rename cannot change them. */
class StoredNamesTest {
    @TempDir
    Path directory;

    @Test
    void enumIdsAreStable() {
        assertThat(Grouping.values()).extracting(Grouping::id).containsExactly("one", "parts");
        assertThat(ExportFormat.values())
                .extracting(ExportFormat::id)
                .containsExactly(
                        "mask",
                        "probability",
                        "alpha",
                        "trimap",
                        "cutout",
                        "overlay",
                        "coco",
                        "coco-polygons",
                        "labelme",
                        "geojson",
                        "voc",
                        "yolo",
                        "csv");
    }

    @Test
    void projectValueKeysAreStable() {
        assertThat(toJson(new PixelCalibration(0.5, 2, "mm")))
                .isEqualTo("{'pixelWidth':0.5,'pixelHeight':2.0,'unit':'mm'}");
        assertThat(toJson(new PageChannelSelection(2, 3))).isEqualTo("{'page':2,'channel':3}");
    }

    @Test
    void modelManifestKeysAreStable() throws IOException {
        Path file = directory.resolve("model.figment");
        new ModelFile(Method.STANDARD.untrained(Settings.DEFAULT), "horse", Grouping.ONE).write(file);
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            assertThat(toJson(Json.MAPPER.readTree(Files.readString(zip.getPath("model.json")))))
                    .startsWith("{'version':1,'className':'horse','objects':'one','texts':{");
        }
    }

    @Test
    void geoJsonKeysAreStable() {
        assertThat(exportSinglePixel(ExportFormat.GEOJSON))
                .isEqualTo("{'type':'FeatureCollection','features':[{'type':'Feature',"
                        + "'geometry':{'type':'Polygon','coordinates':[[[0,0],[1,0],[1,1],[0,1],[0,0]]]},"
                        + "'properties':{'objectType':'annotation',"
                        + "'classification':{'name':'disc','color':[232,60,216]},'metadata':{'state':'checked'}}}],"
                        + "'metadata':{'state':'checked'}}");
    }

    @Test
    void partialRecordKeysAreStable() {
        assertThat(exportSinglePixel(ExportFormat.COCO))
                .isEqualTo("{'name':'a.png','width':1,'height':1,'state':'checked','instances':"
                        + "[{'segmentation':{'size':[1,1],'counts':'01'},'area':1,'box':[0,0,1,1]}]}");
        assertThat(exportSinglePixel(ExportFormat.YOLO))
                .matches("\\{'name':'./images/a.png','lot':[0-4],'checked':true}");
        assertThat(exportSinglePixel(ExportFormat.CSV)).matches("\\{'image':'a.png,.*','objects':'a.png,.*'}");
    }

    @Test
    void partialRecordFileNameIsStable() {
        var target = new Exporter.Target(NamedFile.of(Path.of("a.png")), "a", ExportFormat.COCO_POLYGONS);
        assertThat(target.getPartialRecordName()).isEqualTo(".figment.outputs/" + Disk.computeHash("COCO_POLYGONS/a"));
    }

    /** Returns the last per-image output of {@code format} for a 1x1 foreground mask. */
    private String exportSinglePixel(ExportFormat format) {
        Mask mask = Mask.where(TestFiles.createPlane(new Size(1, 1), (_, _) -> 255));
        NamedFile image = NamedFile.of(directory.resolve("a.png"));
        Disk.write(image.file(), Png.grey(mask));
        var item = new ExportItem(
                image,
                PageChannelSelection.UNSPECIFIED,
                "checked",
                true,
                mask,
                Optional.empty(),
                () -> ImageFile.read(image.file()),
                () -> Trimap.blank(mask.size()),
                Optional::empty);
        var context = new Exporter.Context(
                directory, "disc", () -> Grouping.ONE, PageChannelSelection.UNSPECIFIED, Job.serial());
        return toSingleQuotedText(format.getExporter()
                .getImageOutputs(new Exporter.Target(image, "a", format), context)
                .getLast()
                .content()
                .apply(item));
    }

    private static String toJson(Object value) {
        return toSingleQuotedText(Json.toCompactContent(value));
    }

    /** Replaces double quotes with single quotes, so that the expected strings need no escapes. */
    private static String toSingleQuotedText(Disk.Content content) {
        return new String(content.toBytes(), UTF_8).replace('"', '\'');
    }
}
