package figment.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.format.dataset.DirectoryListing;
import figment.format.dataset.TrimapDirectory;
import figment.image.BoundingBox;
import figment.image.Mask;
import figment.image.Size;
import figment.image.Trimap;
import figment.image.ops.RunLengthRegion;
import figment.job.Job;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the import of masks, trimaps, directory layouts and images in the encodings of other tools. */
class ImportTest {
    private static final Size SIZE = TestFiles.SIZE;
    private static final Mask DISC = TestFiles.createDiscMask(0);

    @TempDir
    Path root;

    private Dataset readDataset(Reading reading) {
        return Dataset.in(root, reading, Job.serial());
    }

    private static BufferedImage createDiscImage(int type, int foreground, int background) {
        return TestFiles.createBufferedImage(type, SIZE, (x, y) -> DISC.isObject(x, y) ? foreground : background);
    }

    @Test
    void allMaskEncodingsDecodeToSameMask() {
        TestFiles.writeImages(root.resolve("images"), 1);
        Map<BufferedImage, String> encodings = Map.of(
                createDiscImage(BufferedImage.TYPE_BYTE_GRAY, 1, 0), "png",
                createDiscImage(BufferedImage.TYPE_BYTE_GRAY, 255, 0), "jpg",
                createDiscImage(BufferedImage.TYPE_BYTE_BINARY, 1, 0), "bmp",
                createDiscImage(BufferedImage.TYPE_USHORT_GRAY, 65535, 0), "tif",
                createDiscImage(BufferedImage.TYPE_USHORT_GRAY, 1, 0), "png",
                createDiscImage(BufferedImage.TYPE_INT_RGB, 0xFFFFFF, 0), "png",
                createDiscImage(BufferedImage.TYPE_INT_RGB, 0x000080, 0), "png",
                createDiscImage(BufferedImage.TYPE_INT_ARGB, 0xFF000000, 0x00FFFFFF), "png",
                createDiscImage(BufferedImage.TYPE_BYTE_INDEXED, 7, 0), "gif");
        encodings.forEach((image, format) -> {
            Path file = TestFiles.write(root.resolve("masks/0." + format), format, image);
            assertThat(readDataset(Reading.UNDECIDED).examples().getFirst().mask())
                    .as("%s", image)
                    .isEqualTo(DISC);
            Disk.deleteIfExists(file);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "images/a.png, masks/a.png",
        "rgb/x/a.PNG, figure_ground/x/a.png",
        "JPEGImages/a.jpg, SegmentationClass/a.png",
        "PNGImages/a.png, PedMasks/a_mask.png",
        "馬 1.2.jpg, 馬 1.2_mask.png",
        "a.jpg, a_lesion.png",
        "a.jpg, a.png",
        "train/images/a.jpg, train/gt/a_gt.png"
    })
    void pairsEachLayoutAndIgnoresUnrelatedFiles(String image, String mask) {
        Disk.write(root.resolve(image), Png.rgb(TestFiles.createDiscImage(0)));
        Disk.write(root.resolve(mask), Png.grey(DISC));
        for (String unrelatedFile : List.of(".DS_Store", "._a.jpg", "Thumbs.db", "notes.txt", "phone.HEIC"))
            TestFiles.write(root.resolve(image).resolveSibling(unrelatedFile), "x");
        Dataset dataset = readDataset(Reading.UNDECIDED);
        assertThat(dataset.examples())
                .singleElement()
                .satisfies(example -> assertThat(example.mask()).isEqualTo(DISC));
        assertThat(dataset.failures()).isEmpty();
        assertThat(dataset.warnings()).singleElement().asString().contains("phone.HEIC", "convert");
    }

    @Test
    void blackForegroundRequiresPolarityOption() {
        TestFiles.writeImages(root.resolve("images"), 1);
        TestFiles.write(root.resolve("masks/0.png"), "png", createDiscImage(BufferedImage.TYPE_BYTE_GRAY, 0, 255));
        assertThatThrownBy(() -> readDataset(Reading.UNDECIDED)).isInstanceOf(AmbiguousInputException.class);
        assertThat(readDataset(Reading.UNDECIDED.with(ImportOption.OBJECT, "black"))
                        .examples()
                        .getFirst()
                        .mask())
                .isEqualTo(DISC);
    }

    @Test
    void blackPolarityInvertsMultiLabelMask() {
        TestFiles.writeImages(root.resolve("images"), 1);
        Disk.write(
                root.resolve("masks/0.png"),
                Png.grey(TestFiles.createPlane(SIZE, (x, y) -> DISC.isObject(x, y) ? 0 : x < 30 ? 100 : 200)));
        Reading reading =
                Reading.UNDECIDED.with(ImportOption.OBJECT, "black").with(ImportOption.LABEL, Reading.ALL_LABELS);
        assertThat(readDataset(reading).examples().getFirst().mask()).isEqualTo(DISC);
    }

    @Test
    void reportsUnpairedAndMismatchedFilesWithCause() {
        TestFiles.writeImages(root.resolve("images"), 3);
        TestFiles.writeMasks(root.resolve("masks"), 1);
        Disk.write(root.resolve("masks/1.png"), Png.grey(Mask.empty(new Size(10, 30))));
        Disk.write(root.resolve("masks/unpaired.png"), Png.grey(DISC));
        Dataset dataset = readDataset(Reading.UNDECIDED);
        assertThat(TestFiles.getNames(dataset.imagesWithoutMask())).containsExactly("2.png");
        assertThat(dataset.unpairedMasks()).singleElement().asString().contains("unpaired.png", "no image named");
        assertThat(dataset.failures()).singleElement().asString().contains("1.png", "10x30", "64x48");
    }

    @ParameterizedTest
    @CsvSource({"0, 255, 128, false", "0, 1, 3, false", "0, 15, 255, false", "2, 1, 3, true"})
    void infersTrimapConventionOrReportsAmbiguity(int background, int foreground, int unknown, boolean ambiguous) {
        List<NamedFile> images = DirectoryListing.of(TestFiles.writeImages(root.resolve("images"), 1))
                .files();
        Trimap scribbles = TestFiles.createScribbles(0);
        Disk.write(root.resolve("trimaps/0.png"), Png.grey(TestFiles.createPlane(SIZE, (x, y) -> switch (scribbles.get(
                x, y)) {
            case 0 -> background;
            case 255 -> foreground;
            default -> unknown;
        })));
        Function<Reading, Optional<Trimap>> readTrimap = reading ->
                TrimapDirectory.open(root.resolve("trimaps"), images, reading).readTrimap(images.getFirst());
        if (ambiguous)
            assertThatThrownBy(() -> readTrimap.apply(Reading.UNDECIDED)).hasMessageContaining("opencv, pet");
        assertThat(readTrimap.apply(
                        ambiguous ? Reading.UNDECIDED.with(ImportOption.CONVENTION, "pet") : Reading.UNDECIDED))
                .contains(scribbles);
    }

    @Test
    void readsJsonWithByteOrderMarkAndCrlfAndRejectsLatin1() throws IOException {
        TestFiles.writeImages(root, 1);
        String labelme = """
                {"shapes": [{"label": "Käfer", "shape_type": "rectangle", "points": [[2, 3], [5, 4]]}],
                 "imagePath": "..\\\\photos\\\\0.png"}""";
        String coco = """
                {"images": [{"id": 1, "file_name": "0.png"}], "categories": [{"id": 1, "name": "Käfer"}],
                 "annotations": [{"image_id": 1, "category_id": 1, "segmentation": [[2, 3, 6, 3, 6, 5, 2, 5]]}]}""";
        for (String json : List.of(labelme, coco)) {
            for (Charset charset :
                    List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
                Files.writeString(root.resolve("a.json"), "\uFEFF" + json.replace("\n", "\r\n"), charset);
                Dataset dataset = readDataset(Reading.UNDECIDED);
                assertThat(dataset.className()).contains("Käfer");
                assertThat(RunLengthRegion.of(dataset.examples().getFirst().mask())
                                .bounds())
                        .isEqualTo(new BoundingBox(2, 3, 4, 2));
            }
            Files.writeString(root.resolve("a.json"), json, StandardCharsets.ISO_8859_1);
            assertThat(readDataset(Reading.UNDECIDED).failures())
                    .singleElement()
                    .asString()
                    .contains("a.json", "UTF-8");
        }
    }

    @Test
    void multiPageTiffRequiresPageSelection() {
        Path file = TestFiles.writeTiffStack(root.resolve("stack.tif"), 10, 20, 30);
        assertThatThrownBy(() -> ImageFile.read(file))
                .isInstanceOf(AmbiguousInputException.class)
                .hasMessageContaining("3 pages");
        assertThat(ImageFile.read(file, new PageChannelSelection(2, 0)).getRgb(0, 0))
                .isEqualTo(0xFF141414);
    }

    @Test
    void twelveBitImageMapsToFullDisplayRange() {
        Path file =
                TestFiles.write(root.resolve("a.tif"), "tif", createDiscImage(BufferedImage.TYPE_USHORT_GRAY, 4095, 0));
        assertThat(ImageFile.read(file).getRgb(26, 24)).isEqualTo(0xFFFFFFFF);
    }

    @Test
    void rejectsOversizedImageFromHeader() {
        byte[] png = Png.grey(DISC).toBytes();
        ByteBuffer.wrap(png).putInt(16, 20_000).putInt(20, 20_000);
        Disk.write(root.resolve("huge.png"), out -> out.write(png));
        assertThatThrownBy(() -> ImageFile.read(root.resolve("huge.png")))
                .hasMessageContainingAll("20000x20000", "250 megapixels");
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "tif", "bmp", "gif"})
    void rejectsTruncatedImage(String format) throws IOException {
        BufferedImage image = TestFiles.createBufferedImage(BufferedImage.TYPE_INT_RGB, SIZE, (x, y) -> x * y * 7919);
        Path file = TestFiles.write(root.resolve("a." + format), format, image);
        byte[] fileBytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(fileBytes, fileBytes.length * 2 / 3));
        assertThatThrownBy(() -> ImageFile.read(file)).hasMessageContaining("corrupt");
    }
}
