package figment.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.image.Size;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnsupportedImageTest {
    @TempDir
    Path root;

    private static void assertRefusedAsUnsupported(Path file, String expectedName) {
        assertThatThrownBy(() -> ImageFile.read(file))
                .hasMessageContainingAll(file.toString(), expectedName, "does not read")
                .hasMessageNotContaining("corrupt");
    }

    @ParameterizedTest
    @CsvSource({
        "000000186674797068656963, HEIC",
        "0000001c6674797061766966, AVIF",
        "ff0a, JPEG XL",
        "50350a, Netpbm",
        "5a495352415746494c45, CZI",
        "ffd8ffc1000b0c0001000101011100, 12-bit JPEG",
        "ffd8ffc9000b080001000101011100, arithmetic coding"
    })
    void formatIsNamedFromContent(String leadingBytes, String expectedName) throws IOException {
        byte[] bytes = Arrays.copyOf(HexFormat.of().parseHex(leadingBytes), 64);
        assertRefusedAsUnsupported(Files.write(root.resolve("a.jpg"), bytes), expectedName);
    }

    @ParameterizedTest
    @CsvSource({
        "259, 34712, JPEG 2000",
        "259, 34887, LERC",
        "339, 6, complex",
        "262, 32803, camera raw",
        "32997, 4, volumetric"
    })
    void tiffVariantIsNamed(int tag, int value, String expectedName) {
        TiffBuilder builder = new TiffBuilder(1, 1, 64, TiffBuilder.UNSIGNED)
                .setShorts(tag, value)
                .addImage(0);
        assertRefusedAsUnsupported(builder.write(root.resolve("a.tif")), expectedName);
    }

    @Test
    void shortTiffStripIsCorrupt() {
        Path file =
                new TiffBuilder(2, 2, 32, TiffBuilder.FLOAT).addImage(1, 2, 3).write(root.resolve("a.tif"));
        assertThatThrownBy(() -> ImageFile.read(file))
                .hasMessageContaining("corrupt TIFF image: its data is truncated");
    }

    @Test
    void highlyCompressedWebpIsValid() {
        Size size = new Size(400, 400);
        Path file = new WebpBuilder(size, 0)
                .addChunk("VP8L", WebpBuilder.encodeRectangle(size, 0xFF102030))
                .write(root.resolve("a.webp"));
        assertThat(ImageFile.read(file).getRgb(399, 399)).isEqualTo(0xFF102030);
    }
}
