package figment.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.format.dataset.DirectoryListing;
import figment.format.dataset.TrimapDirectory;
import figment.image.Mask;
import figment.image.Size;
import figment.job.Job;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the masks of images whose EXIF orientation leaves their size unchanged. */
class MaskOrientationTest {
    private static final Size OBLONG = new Size(16, 8);

    @TempDir
    Path root;

    private static Mask createPixelMask(Size size, int objectX, int objectY) {
        return Mask.where(TestFiles.createPlane(size, (x, y) -> x == objectX && y == objectY ? 255 : 0));
    }

    /** Writes a JPEG with an EXIF orientation, and a mask whose object is the pixel (2, 1). */
    private void writePair(String stem, Size storedSize, int orientation, Size maskSize) {
        Disk.write(root.resolve("images/" + stem + ".jpg"), out -> {
            ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
            ImageIO.write(
                    TestFiles.createBufferedImage(BufferedImage.TYPE_INT_RGB, storedSize, Integer::sum), "jpg", jpeg);
            out.write(HexFormat.of()
                    .parseHex("ffd8ffe100224578696600004d4d002a0000000800010112000300000001000" + orientation
                            + "000000000000"));
            out.write(jpeg.toByteArray(), 2, jpeg.size() - 2);
        });
        Disk.write(root.resolve("masks/" + stem + ".png"), Png.grey(createPixelMask(maskSize, 2, 1)));
    }

    private List<NamedFile> listImages() {
        return DirectoryListing.of(root.resolve("images")).files();
    }

    private Mask readFirstMask(Reading reading) {
        return Dataset.of(listImages(), root.resolve("masks"), reading, Job.serial())
                .examples()
                .getFirst()
                .mask();
    }

    private Mask readFirstTrimap(Reading reading) {
        return Mask.where(TrimapDirectory.open(root.resolve("masks"), listImages(), reading)
                .readTrimap(listImages().getFirst())
                .orElseThrow());
    }

    @ParameterizedTest
    @CsvSource({"2, 16, 13, 1", "3, 16, 13, 6", "4, 16, 2, 6", "6, 8, 6, 2"})
    void asksWithoutEvidence(int orientation, int width, int uprightX, int uprightY) {
        Size size = new Size(width, 8);
        writePair("a", size, orientation, size);
        for (Function<Reading, Mask> reader :
                List.<Function<Reading, Mask>>of(this::readFirstMask, this::readFirstTrimap)) {
            assertThatThrownBy(() -> reader.apply(Reading.UNDECIDED))
                    .hasMessageContainingAll("a.png", "upright, stored");
            assertThat(reader.apply(Reading.UNDECIDED.with(ImportOption.MASK_ORIENTATION, "upright")))
                    .isEqualTo(createPixelMask(size, 2, 1));
            assertThat(reader.apply(Reading.UNDECIDED.with(ImportOption.MASK_ORIENTATION, "stored")))
                    .isEqualTo(createPixelMask(size, uprightX, uprightY));
        }
    }

    @ParameterizedTest
    @CsvSource({"16, 8, 13, 6", "8, 16, 2, 1"})
    void followsTheMasksWhoseSizeDecides(int maskWidth, int maskHeight, int uprightX, int uprightY) {
        writePair("a", OBLONG, 3, OBLONG);
        writePair("b", OBLONG, 6, new Size(maskWidth, maskHeight));
        assertThat(readFirstMask(Reading.UNDECIDED))
                .isEqualTo(readFirstTrimap(Reading.UNDECIDED))
                .isEqualTo(createPixelMask(OBLONG, uprightX, uprightY));
    }

    @Test
    void figmentExportsAreUpright() {
        writePair("a", OBLONG, 3, OBLONG);
        TestFiles.write(root.resolve("masks").resolve(DirectoryListing.EXPORT_MARKER_FILE), "");
        assertThat(readFirstMask(Reading.UNDECIDED)).isEqualTo(createPixelMask(OBLONG, 2, 1));
    }

    @Test
    void asksForFrameOfAnnotationThatDeclaresNoSize() {
        writePair("a", OBLONG, 6, OBLONG);
        Disk.deleteIfExists(root.resolve("masks/a.png"));
        TestFiles.write(
                root.resolve("masks/a.geojson"),
                "{\"type\": \"Polygon\", \"coordinates\": [[[2,1],[3,1],[3,2],[2,2]]]}");
        Size uprightSize = new Size(8, 16);
        assertThatThrownBy(() -> readFirstMask(Reading.UNDECIDED))
                .hasMessageContainingAll("a.geojson", "upright, stored");
        assertThat(readFirstMask(Reading.UNDECIDED.with(ImportOption.MASK_ORIENTATION, "upright")))
                .isEqualTo(createPixelMask(uprightSize, 2, 1));
        assertThat(readFirstMask(Reading.UNDECIDED.with(ImportOption.MASK_ORIENTATION, "stored")))
                .isEqualTo(createPixelMask(uprightSize, 6, 2));
    }
}
