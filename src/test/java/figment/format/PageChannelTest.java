package figment.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import figment.image.BoundingBox;
import figment.image.Samples;
import figment.image.Size;
import ij.ImagePlus;
import ij.ImageStack;
import ij.io.FileSaver;
import ij.process.ByteProcessor;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.stream.ImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class PageChannelTest {
    private static final int RED = 0xFFFF0000;
    private static final int GREEN = 0xFF00FF00;
    private static final int BLUE = 0xFF0000FF;
    private static final int WHITE = 0xFFFFFFFF;

    @TempDir
    Path root;

    private static int readSample(Path file, int page, int channel) {
        return ImageFile.readRaster(file, new PageChannelSelection(page, channel))
                .readSamples(0)[0];
    }

    private static int[] readPixels(Path file, int page) {
        return ImageFile.read(file, new PageChannelSelection(page, 0)).pixels();
    }

    /** Writes one-pixel images with the values 10, 20, and so on. */
    private Path writeStack(String description, int imageCount) {
        TiffBuilder builder = new TiffBuilder(1, 1, 8, TiffBuilder.UNSIGNED).setDescription(description);
        for (int i = 1; i <= imageCount; i++) builder.addImage(10 * i);
        return builder.write(root.resolve("a.tif"));
    }

    @Test
    void imageJHyperstackIsAddressedByPageAndChannel() {
        ImageStack stack = new ImageStack(1, 1);
        for (int i = 1; i <= 8; i++) stack.addSlice(new ByteProcessor(1, 1, new byte[] {(byte) (10 * i)}));
        ImagePlus image = new ImagePlus("a", stack);
        image.setDimensions(4, 2, 1);
        Path file = root.resolve("a.tif");
        new FileSaver(image).saveAsTiff(file.toString());
        assertThat(readSample(file, 1, 2)).isEqualTo(20);
        assertThat(readSample(file, 2, 3)).isEqualTo(70);
        assertThat(ImageFile.read(file, new PageChannelSelection(2, PageChannelSelection.RGB_CHANNELS))
                        .pixels())
                .containsExactly(0xFF323C46);
        Samples samples = ImageFile.read(file, new PageChannelSelection(2, PageChannelSelection.ALL_CHANNELS))
                .samples()
                .orElseThrow();
        assertThat(IntStream.range(0, samples.channelCount()).mapToObj(channel -> samples.get(channel, 0)))
                .containsExactly(50f, 60f, 70f, 80f);
        assertThatThrownBy(() -> readSample(file, 0, 0)).hasMessageContaining("has 4 channels (1, 2, 3, 4, rgb, all)");
        assertThat(readSample(file, 6, 0))
                .as("a page without a channel counts planes, as in version 1 projects")
                .isEqualTo(60);
        assertThatThrownBy(() -> readSample(file, 3, 1)).hasMessageContaining("has 2 pages");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ImageJ=1.54\nimages=3\nslices=3\n", "{\"shape\": [3, 1, 1], \"truncated\": true}"})
    void stackWithOneDirectoryHasPages(String description) {
        Path file = new TiffBuilder(1, 1, 16, TiffBuilder.UNSIGNED)
                .setDescription(description)
                .addImage(10, 20, 30)
                .write(root.resolve("a.tif"));
        assertThat(readSample(file, 3, 0)).isEqualTo(30);
        assertThatThrownBy(() -> ImageFile.read(file)).hasMessageContaining("has 3 pages");
    }

    @Test
    void pageExtractedWithItsHyperstackDescriptionIsOneImage() {
        Path file = new TiffBuilder(32, 32, 8, TiffBuilder.UNSIGNED)
                .setDescription("ImageJ=1.54\nimages=6\nchannels=3\n")
                .addImage(new double[32 * 32])
                .write(root.resolve("a.tif"));
        assertThat(ImageFile.read(file).size()).isEqualTo(new Size(32, 32));
    }

    @ParameterizedTest
    @CsvSource({"XYCZT, 30", "XYZCT, 20"})
    void omeDimensionOrderLocatesChannels(String order, int expectedSample) {
        Path file = writeStack(
                "<OME><Image><Pixels DimensionOrder='" + order
                        + "' SizeC='2' SizeZ='3' SizeT='1'><TiffData/></Pixels></Image></OME>",
                6);
        assertThat(readSample(file, 2, 1)).isEqualTo(expectedSample);
    }

    @Test
    void eachOmeSeriesHasItsOwnCalibration() {
        Path file = writeStack("""
                <OME><Image><Pixels PhysicalSizeX="10" PhysicalSizeY="10"><TiffData IFD="0"/></Pixels></Image>
                <Image><Pixels PhysicalSizeX="0.5" PhysicalSizeXUnit="&#181;m" PhysicalSizeY="250" PhysicalSizeYUnit="nm">
                <TiffData IFD="1"/></Pixels></Image></OME>""", 2);
        assertThat(ImageFile.readHeader(file, new PageChannelSelection(2, 0)).calibration())
                .contains(new PixelCalibration(0.5, 0.25, "µm"));
    }

    @ParameterizedTest
    @CsvSource({
        "unit=\\u00C5, 1, 2, 0.5, Å", "unit=\\u03BCm, 1, 2, 0.5, µm", "unit=micron, 2, 2, 0.5, µm",
        "unit=um;yunit=mm, 1, 2, 500, µm", "unit=um, 3, 20000, 0.5, µm", "unit=cm, 3, 2, 0.5, cm"
    })
    void imageJUnitsAreUnescapedAndConverted(
            String properties, int resolutionUnit, int resolution, double expectedHeight, String expectedUnit) {
        Path file = new TiffBuilder(1, 1, 8, TiffBuilder.UNSIGNED)
                .setDescription("ImageJ=1.54\n" + properties.replace(';', '\n'))
                .setShorts(BaselineTIFFTagSet.TAG_X_RESOLUTION, resolution)
                .setShorts(BaselineTIFFTagSet.TAG_RESOLUTION_UNIT, resolutionUnit)
                .addImage(0)
                .write(root.resolve("a.tif"));
        PixelCalibration calibration = ImageFile.readHeader(file, PageChannelSelection.UNSPECIFIED)
                .calibration()
                .orElseThrow();
        assertThat(new double[] {calibration.pixelWidth(), calibration.pixelHeight()})
                .containsExactly(new double[] {0.5, expectedHeight}, within(1e-9));
        assertThat(calibration.unit()).isEqualTo(expectedUnit);
    }

    @Test
    void webpFramesAreComposited() {
        int disposeFlag = 1;
        Path file = new WebpBuilder(new Size(5, 1), WebpBuilder.ANIMATION | WebpBuilder.ALPHA)
                .addChunk("ANIM", new byte[6])
                .addFrame(new BoundingBox(0, 0, 5, 1), RED, 0)
                .addFrame(new BoundingBox(2, 0, 1, 1), GREEN, disposeFlag)
                .addFrame(new BoundingBox(4, 0, 1, 1), 0x330000FF, 0)
                .write(root.resolve("a.webp"));
        assertThat(readPixels(file, 2)).containsExactly(RED, RED, GREEN, RED, RED);
        assertThat(readPixels(file, 3)).containsExactly(RED, RED, WHITE, RED, 0xFFCC0033);
    }

    @Test
    void gifFramesAreComposited() throws IOException {
        Path file = root.resolve("a.gif");
        ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
        try (ImageOutputStream out = ImageIO.createImageOutputStream(file.toFile())) {
            writer.setOutput(out);
            writer.prepareWriteSequence(null);
            writeGifFrame(writer, 0, 3, RED, "doNotDispose");
            writeGifFrame(writer, 1, 1, GREEN, "restoreToPrevious");
            writeGifFrame(writer, 2, 1, BLUE, "none");
            writer.endWriteSequence();
        }
        assertThat(readPixels(file, 2)).containsExactly(RED, GREEN, RED);
        assertThat(readPixels(file, 3)).containsExactly(RED, RED, BLUE);
    }

    private static void writeGifFrame(ImageWriter writer, int left, int width, int color, String disposal)
            throws IOException {
        BufferedImage image = new BufferedImage(width, 1, BufferedImage.TYPE_BYTE_INDEXED);
        for (int x = 0; x < width; x++) image.setRGB(x, 0, color);
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
        Element tree = (Element) metadata.getAsTree(metadata.getNativeMetadataFormatName());
        Element descriptor =
                (Element) tree.getElementsByTagName("ImageDescriptor").item(0);
        descriptor.setAttribute("imageLeftPosition", Integer.toString(left));
        descriptor.setAttribute("imageWidth", Integer.toString(width));
        descriptor.setAttribute("imageHeight", "1");
        ((Element) tree.getElementsByTagName("GraphicControlExtension").item(0))
                .setAttribute("disposalMethod", disposal);
        metadata.setFromTree(metadata.getNativeMetadataFormatName(), tree);
        writer.writeToSequence(new IIOImage(image, null, metadata), null);
    }
}
