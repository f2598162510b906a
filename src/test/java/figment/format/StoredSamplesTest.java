package figment.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.github.luben.zstd.Zstd;
import figment.format.codec.DecodedRaster;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Samples;
import figment.image.Size;
import figment.image.ops.RunLengthRegion;
import ij.ImagePlus;
import ij.io.FileSaver;
import ij.process.ByteProcessor;
import ij.process.LUT;
import java.awt.Color;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.stream.ImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class StoredSamplesTest {
    @TempDir
    Path root;

    private static double[] measureMeans(Path file) {
        DecodedRaster raster = ImageFile.readRaster(file, PageChannelSelection.UNSPECIFIED);
        return raster.computeMeans(List.of(RunLengthRegion.of(Mask.full(raster.size()))))[0];
    }

    private static double[] readChannel(Path file, int channel) {
        Samples samples = ImageFile.read(file).samples().orElseThrow();
        return IntStream.range(0, samples.size().area())
                .mapToDouble(i -> samples.get(channel, i))
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({
        "8, 2, -128, 72", "16, 1, 1, 65535", "16, 2, -32768, 300", "32, 1, 4e9, 1024", "32, 2, -2e9, 7",
        "64, 1, 1099511627776, 3", "64, 2, -1099511627776, 200", "16, 3, -1.5, 538", "32, 3, -100.25, 538.5",
                "64, 3, -0.125, 1e10"
    })
    void tiffSampleTypesKeepTheirValues(int bitDepth, int sampleFormat, double first, double second) {
        Path file = new TiffBuilder(2, 1, bitDepth, sampleFormat)
                .addImage(first, second)
                .write(root.resolve("a.tif"));
        assertThat(readChannel(file, 0)).containsExactly(first, second);
        assertThat(measureMeans(file)).containsExactly((first + second) / 2);
    }

    @Test
    void meanIgnoresNan() {
        Path file = new TiffBuilder(3, 1, 32, TiffBuilder.FLOAT)
                .addImage(2, Double.NaN, 5)
                .write(root.resolve("a.tif"));
        assertThat(measureMeans(file)).containsExactly(3.5);
    }

    @Test
    void packedTwelveBitSamplesAreUnpacked() {
        Path file = new TiffBuilder(3, 1, 12, TiffBuilder.UNSIGNED)
                .addStrip(HexFormat.of().parseHex("abc123fff0"))
                .write(root.resolve("a.tif"));
        assertThat(readChannel(file, 0)).containsExactly(0xABC, 0x123, 0xFFF);
    }

    @ParameterizedTest
    @CsvSource({"LZW, false", "LZW, true", "Deflate, true", "ZLib, false", "PackBits, false"})
    void compressedStripsAndTilesRoundTrip(String compression, boolean isTiled) throws IOException {
        Random random = new Random(1);
        BufferedImage image = TestFiles.createBufferedImage(
                BufferedImage.TYPE_USHORT_GRAY, new Size(150, 100), (_, y) -> y < 60 ? random.nextInt(65_536) : 257);
        ImageWriter writer = null;
        // TwelveMonkeys' writer has no tiles; the JDK's has.
        for (var writers = ImageIO.getImageWritersByFormatName("tiff");
                writer == null || !writer.getDefaultWriteParam().canWriteTiles(); ) writer = writers.next();
        ImageWriteParam parameters = writer.getDefaultWriteParam();
        parameters.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        parameters.setCompressionType(compression);
        if (isTiled) {
            parameters.setTilingMode(ImageWriteParam.MODE_EXPLICIT);
            parameters.setTiling(96, 64, 0, 0);
        }
        Path file = root.resolve("a.tif");
        try (ImageOutputStream out = ImageIO.createImageOutputStream(file.toFile())) {
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), parameters);
        }
        assertThat(readChannel(file, 0)).isEqualTo(image.getRaster().getSamples(0, 0, 150, 100, 0, (double[]) null));
    }

    @Test
    void zstandardWithHorizontalPredictorIsDecoded() {
        Path file = new TiffBuilder(3, 1, 16, TiffBuilder.UNSIGNED)
                .setShorts(BaselineTIFFTagSet.TAG_COMPRESSION, 50000)
                .setShorts(BaselineTIFFTagSet.TAG_PREDICTOR, 2)
                .addStrip(Zstd.compress(HexFormat.of().parseHex("ff000100ffff")))
                .write(root.resolve("a.tif"));
        assertThat(readChannel(file, 0)).containsExactly(255, 256, 255);
    }

    @Test
    void lzmaWithFloatingPointPredictorIsDecoded() throws IOException {
        ByteArrayOutputStream strip = new ByteArrayOutputStream();
        try (OutputStream out = new XZOutputStream(strip, new LZMA2Options(0))) {
            // 1.0f and -2.5f are 3f800000 and c0200000: the differences of the byte planes 3fc0 8020 0000 0000.
            out.write(HexFormat.of().parseHex("3f81c0a0e0000000"));
        }
        Path file = new TiffBuilder(2, 1, 32, TiffBuilder.FLOAT)
                .setShorts(BaselineTIFFTagSet.TAG_COMPRESSION, 34925)
                .setShorts(BaselineTIFFTagSet.TAG_PREDICTOR, 3)
                .addStrip(strip.toByteArray())
                .write(root.resolve("a.tif"));
        assertThat(readChannel(file, 0)).containsExactly(1, -2.5);
    }

    @Test
    void samplesAreUpright() {
        Path file = new TiffBuilder(3, 2, 16, TiffBuilder.UNSIGNED)
                .setShorts(BaselineTIFFTagSet.TAG_ORIENTATION, 6)
                .addImage(1, 2, 3, 4, 5, 6)
                .write(root.resolve("a.tif"));
        assertThat(readChannel(file, 0)).containsExactly(4, 1, 5, 2, 6, 3);
    }

    @Test
    void plainEightBitImageHasNoSeparateSamples() {
        Photo photo = ImageFile.read(
                new TiffBuilder(2, 1, 8, TiffBuilder.UNSIGNED).addImage(3, 9).write(root.resolve("a.tif")));
        assertThat(photo.pixels()).containsExactly(0xFF030303, 0xFF090909);
        assertThat(photo.samples()).isEmpty();
    }

    @Test
    void whiteIsZeroInvertsOnlyTheDisplay() {
        Path file = new TiffBuilder(2, 1, 16, TiffBuilder.UNSIGNED)
                .setShorts(BaselineTIFFTagSet.TAG_PHOTOMETRIC_INTERPRETATION, 0)
                .addImage(0, 4000)
                .write(root.resolve("a.tif"));
        assertThat(measureMeans(file)).containsExactly(2000);
        assertThat(ImageFile.read(file).getRgb(0, 0)).isEqualTo(0xFFFFFFFF);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tif", "png"})
    void lookupTableColorsOnlyTheDisplay(String format) {
        ImagePlus image = new ImagePlus(
                "a", new ByteProcessor(2, 1, new byte[] {100, (byte) 200}, LUT.createLutFromColor(Color.GREEN)));
        Path file = root.resolve("a." + format);
        if (format.equals("tif")) new FileSaver(image).saveAsTiff(file.toString());
        else new FileSaver(image).saveAsPng(file.toString());
        assertThat(measureMeans(file)).containsExactly(150);
        assertThat(readChannel(file, 0)).containsExactly(100, 200);
        assertThat(ImageFile.read(file).getRgb(1, 0)).isEqualTo(0xFF00C800);
    }

    @Test
    void quantizedImageIsMeasuredByColor() {
        BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_INDEXED);
        image.setRGB(0, 0, 0xFFCC3366);
        assertThat(measureMeans(TestFiles.write(root.resolve("a.png"), "png", image)))
                .containsExactly(0xCC, 0x33, 0x66);
    }

    @Test
    void deepFourthChannelThatIsNeverOpaqueIsNotAlpha() {
        Path file = new TiffBuilder(1, 1, 16, TiffBuilder.UNSIGNED)
                .setShorts(BaselineTIFFTagSet.TAG_PHOTOMETRIC_INTERPRETATION, 2)
                .setShorts(BaselineTIFFTagSet.TAG_SAMPLES_PER_PIXEL, 4)
                .setShorts(BaselineTIFFTagSet.TAG_EXTRA_SAMPLES, 2)
                .addImage(100, 200, 300, 400)
                .write(root.resolve("a.tif"));
        assertThat(readChannel(file, 3)).containsExactly(400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tif", "png", "jpg", "webp"})
    void iccProfileConvertsOnlyTheDisplay(String format) throws IOException {
        Path file = writeWithProfile(
                format, ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData());
        assertThat(measureMeans(file))
                .containsExactly(new double[] {200, 60, 30}, within(format.equals("jpg") ? 1.0 : 0));
        // The sRGB transfer function of 200, 60 and 30, as linear values.
        assertThat(new Color(ImageFile.read(file).getRgb(0, 0)).getRGBColorComponents(null))
                .containsExactly(new float[] {229 / 255f, 133 / 255f, 96 / 255f}, within(0.01f));
    }

    /** Writes one pixel with the stored values 200, 60 and 30. */
    private Path writeWithProfile(String format, byte[] profile) throws IOException {
        Path file = root.resolve("a." + format);
        Size size = new Size(1, 1);
        if (format.equals("tif")) {
            return new TiffBuilder(1, 1, 8, TiffBuilder.UNSIGNED)
                    .setShorts(BaselineTIFFTagSet.TAG_PHOTOMETRIC_INTERPRETATION, 2)
                    .setShorts(BaselineTIFFTagSet.TAG_SAMPLES_PER_PIXEL, 3)
                    .setBytes(BaselineTIFFTagSet.TAG_ICC_PROFILE, profile)
                    .addImage(200, 60, 30)
                    .write(file);
        }
        if (format.equals("webp")) {
            return new WebpBuilder(size, WebpBuilder.ICC_PROFILE)
                    .addChunk("ICCP", profile)
                    .addChunk("VP8L", WebpBuilder.encodeRectangle(size, 0xFFC83C1E))
                    .write(file);
        }
        BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 0xC83C1E);
        byte[] plain = Files.readAllBytes(TestFiles.write(file, format, image));
        byte[] segment = format.equals("png") ? encodePngProfile(profile) : encodeJpegProfile(profile);
        int headerLength = format.equals("png") ? 33 : 20;
        return Files.write(
                file,
                ByteBuffer.allocate(plain.length + segment.length)
                        .put(plain, 0, headerLength)
                        .put(segment)
                        .put(plain, headerLength, plain.length - headerLength)
                        .array());
    }

    private static byte[] encodeJpegProfile(byte[] profile) {
        return ByteBuffer.allocate(profile.length + 18)
                .putShort((short) 0xFFE2)
                .putShort((short) (profile.length + 16))
                .put("ICC_PROFILE\0\1\1".getBytes(StandardCharsets.US_ASCII))
                .put(profile)
                .array();
    }

    private static byte[] encodePngProfile(byte[] profile) throws IOException {
        ByteArrayOutputStream chunk = new ByteArrayOutputStream();
        chunk.write("iCCPlinear\0\0".getBytes(StandardCharsets.US_ASCII));
        try (OutputStream out = new DeflaterOutputStream(chunk)) {
            out.write(profile);
        }
        CRC32 checksum = new CRC32();
        checksum.update(chunk.toByteArray());
        return ByteBuffer.allocate(chunk.size() + 8)
                .putInt(chunk.size() - 4)
                .put(chunk.toByteArray())
                .putInt((int) checksum.getValue())
                .array();
    }
}
