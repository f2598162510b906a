package figment.format.annotation;

import static figment.format.annotation.AnnotationFixture.createBoxMask;
import static figment.format.annotation.AnnotationFixture.createMask;
import static figment.format.annotation.AnnotationFixture.selectLabel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.format.AmbiguousInputException;
import figment.format.ImportOption;
import figment.format.Reading;
import ij.gui.Line;
import ij.gui.OvalRoi;
import ij.gui.PolygonRoi;
import ij.gui.Roi;
import ij.gui.ShapeRoi;
import ij.io.RoiEncoder;
import ij.process.ByteProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the import of ROIs that ImageJ's encoder wrote. */
class ImageJRoiImportTest {
    private AnnotationFixture fixture;

    @BeforeEach
    void createFixture(@TempDir Path root) {
        fixture = new AnnotationFixture(root);
    }

    private void writeArchive(Roi... rois) throws IOException {
        Path file = Files.createDirectories(fixture.root().resolve("labels")).resolve("0_rois.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            for (int i = 0; i < rois.length; i++) {
                out.putNextEntry(new ZipEntry(i + ".roi"));
                out.write(RoiEncoder.saveAsByteArray(rois[i]));
            }
            out.putNextEntry(new ZipEntry("__MACOSX/._0.roi"));
        }
    }

    @Test
    void readsPixelsThatImageJFills() throws IOException {
        Roi[] areas = {
            new Roi(-3, 2, 8, 4),
            new OvalRoi(50, 35, 20, 11),
            new PolygonRoi(new float[] {10.3f, 25.8f, 14.1f}, new float[] {10.6f, 12.2f, 30.9f}, Roi.POLYGON),
            new ShapeRoi(new Roi(30, 5, 20, 20)).not(new ShapeRoi(new OvalRoi(35, 10, 8, 8)))
        };
        ByteProcessor expected = new ByteProcessor(64, 48);
        expected.setValue(255);
        for (Roi area : areas) expected.fill(area);
        writeArchive(areas[0], areas[1], areas[2], areas[3], new Line(0, 40, 30, 47));
        assertThat(fixture.readMask()).isEqualTo(createMask((x, y) -> expected.get(x, y) != 0));
    }

    @Test
    void selectsGroupAsClass() throws IOException {
        Roi grouped = new Roi(2, 3, 4, 5);
        grouped.setGroup(2);
        writeArchive(grouped, new Roi(20, 3, 4, 5));
        assertThatThrownBy(fixture::readMask).isInstanceOf(AmbiguousInputException.class);
        assertThat(fixture.readMask(selectLabel("group 2"))).isEqualTo(createBoxMask(2, 3, 6, 8));
    }

    @Test
    void doesNotMergeSlicesOfStack() throws IOException {
        Roi first = new Roi(2, 3, 4, 5);
        Roi second = new Roi(20, 3, 4, 5);
        first.setPosition(1);
        second.setPosition(2);
        writeArchive(first, second);
        assertThat(fixture.readFailure()).contains("2 planes", "--page");
        assertThat(fixture.readMask(Reading.UNDECIDED.with(ImportOption.PAGE, "2")))
                .isEqualTo(createBoxMask(20, 3, 24, 8));
    }

    @Test
    void readsSingleRoiAndRejectsTruncatedOne() throws IOException {
        Path file = Files.createDirectories(fixture.root().resolve("labels")).resolve("0.roi");
        byte[] bytes = RoiEncoder.saveAsByteArray(
                new PolygonRoi(new int[] {2, 9, 9, 2}, new int[] {3, 3, 7, 7}, 4, Roi.TRACED_ROI));
        Files.write(file, bytes);
        assertThat(fixture.readMask()).isEqualTo(createBoxMask(2, 3, 9, 7));
        Files.write(file, Arrays.copyOf(bytes, 70));
        assertThat(fixture.readFailure()).contains("0.roi", "corrupt");
    }
}
