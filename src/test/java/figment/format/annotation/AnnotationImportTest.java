package figment.format.annotation;

import static figment.format.annotation.AnnotationFixture.createBoxMask;
import static figment.format.annotation.AnnotationFixture.selectLabel;
import static org.assertj.core.api.Assertions.assertThat;

import figment.format.TestFiles;
import figment.format.codec.Orientation;
import figment.image.Mask;
import figment.image.Size;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the behavior that the annotation readers share, and the COCO and labelme readers. */
class AnnotationImportTest {
    private AnnotationFixture fixture;

    @BeforeEach
    void createFixture(@TempDir Path root) {
        fixture = new AnnotationFixture(root);
    }

    private static final String BOX = "[[2,3,12,3,12,9,2,9]]";

    private AnnotationFixture writeCoco(String annotations) {
        return fixture.writeJson(
                "coco.json",
                "{'images': [{'id': 1, 'file_name': '0.png'}], 'categories': [{'id': 1, 'name': 'a'},"
                        + " {'id': 2, 'name': 'b'}], 'annotations': [" + annotations + "]}");
    }

    private static String formatInstance(int categoryId, String segmentation) {
        return "{'image_id': 1, 'category_id': " + categoryId + ", 'segmentation': " + segmentation + "}";
    }

    @Test
    void keepsCocoInstanceUnderInstanceOfOtherClass() {
        writeCoco(formatInstance(1, BOX) + "," + formatInstance(2, "[[0,0,64,0,64,48,0,48]]") + ","
                + formatInstance(2, "[]"));
        assertThat(fixture.readMask(selectLabel("a"))).isEqualTo(createBoxMask(2, 3, 12, 9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [[2,3,null,3,12,9]] | null where a finite number
            [[2,3,'NaN',3,12,9]] | where a finite number
            [[2,3,NaN,3,12,9]] | NaN or Infinity
            [[2,3,12,3,12,9,2]] | even number
            [[]] | no 'segmentation'
            {'size': [48, 64], 'counts': [72, null, 3000]} | null where a finite number
            {'size': [48, 64], 'counts': [72.5, 3000]} | where an integer
            """)
    void rejectsInvalidCocoNumbers(String segmentation, String message) {
        assertThat(writeCoco(formatInstance(1, segmentation)).readFailure()).contains("coco.json", message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[null, 3]", "[12]", "null", "['NaN', 3]", "[NaN, 3]", "['', 3]", "[true, 3]", "[1e999, 3]"})
    void rejectsInvalidLabelmePoint(String point) {
        fixture.writeJson("0.json", "{'shapes': [{'label': 'a', 'points': [[2, 3], " + point + ", [12, 9]]}]}");
        assertThat(fixture.readFailure()).contains("0.json: is corrupt");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            0.xml | <annotation><object><bndbox/></object></annotation> | Pascal VOC XML boxes
            a.xml | <annotations><track label='a'/></annotations> | CVAT for video
            0.npy | NUMPY | NumPy .npy
            0.txt | 0 0.5 0.5 0.2 0.2 | YOLO detection boxes
            a.json | {'0.png12': {'filename': '0.png', 'regions': []}} | VIA JSON
            a.json | {'images': [], 'annotations': [{'segments_info': []}], 'categories': []} | COCO panoptic
            a.json | {'images': [], 'annotations': [{'caption': 'a cat'}]} | COCO captions
            a.json | [{'image_id': 1, 'category_id': 1, 'score': 0.5}] | COCO results
            """)
    void namesUnsupportedFormat(String name, String content, String format) {
        assertThat(fixture.writeJson(name, content).readFailure())
                .contains(name, format)
                .doesNotContain("corrupt");
    }

    @Test
    void mergesClassNamesThatLookEqual() {
        String shape = "{'label': '%s', 'shape_type': 'rectangle', 'points': [[%d, 3], [6, 8]]}";
        fixture.writeJson(
                "0.json",
                "{'shapes': [" + shape.formatted("Käfer", 2) + "," + shape.formatted("Ka\u0308fer ", 11) + "]}");
        assertThat(fixture.readMask(selectLabel("Käfer"))).isEqualTo(createBoxMask(2, 3, 12, 9));
    }

    @Test
    void readsMasksBesideUnsupportedFormat() {
        TestFiles.writeMasks(fixture.root().resolve("labels"), 1);
        assertThat(fixture.write("0_seg.npy", "NUMPY").readMask()).isEqualTo(TestFiles.createDiscMask(0));
    }

    @Test
    void rasterKeepsMoreInstancesThanFitInTwoBytes() {
        InstanceRaster raster = new InstanceRaster(new Size(300, 300));
        for (int i = 0; i < 70_000; i++) {
            raster.beginInstance(i, Integer.toString(i), true);
            raster.paintRun(i, i + 1);
        }
        for (int i : new int[] {0, 253, 254, 65_533, 65_534, 69_999})
            assertThat(raster.getClassName(raster.getInstanceId(i))).isEqualTo(Integer.toString(i));
        assertThat(raster.getInstanceId(70_000)).isEqualTo(InstanceRaster.BACKGROUND_ID);
    }

    @Test
    void bridgesToManyHolesDoNotCountTowardContourLimit() {
        Size size = new Size(600, 600);
        DoubleStream.Builder ring = DoubleStream.builder();
        DoubleStream.of(600, 0, 600, 600, 0, 600, 0, 0).forEach(ring);
        for (int y = 1; y < 600; y += 6) {
            for (int x = 1; x < 600; x += 6)
                DoubleStream.of(x, y, x + 1, y, x + 1, y + 1, x, y + 1, x, y, 0, 0)
                        .forEach(ring);
        }
        double[] points = ring.build().toArray();
        Mask expected = Mask.where(TestFiles.createPlane(size, (x, y) -> x % 6 == 1 && y % 6 == 1 ? 0 : 255));
        for (Consumer<InstanceRaster> painter : List.<Consumer<InstanceRaster>>of(
                raster -> PolygonRasterizer.fillRings(List.of(points), raster),
                raster -> CocoRle.paint(CocoRle.ofPolygon(points, size), raster))) {
            InstanceRaster raster = new InstanceRaster(size);
            raster.beginInstance(0, "a", true);
            painter.accept(raster);
            assertThat(raster.toMask(Orientation.UPRIGHT, size)).isEqualTo(expected);
        }
    }
}
