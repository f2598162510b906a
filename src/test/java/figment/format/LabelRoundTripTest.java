package figment.format;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.annotation.Annotation;
import figment.format.annotation.ImportDiagnostics;
import figment.format.annotation.InstanceRaster;
import figment.format.codec.Orientation;
import figment.format.dataset.MaskSetReader;
import figment.format.export.ExportFormat;
import figment.format.export.ExportItem;
import figment.image.Mask;
import figment.image.Size;
import figment.image.Trimap;
import figment.job.Job;
import figment.project.workflow.ExportBatch;
import figment.project.workflow.ExportRunner;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Round-trips seeded random label images with one-pixel and thin regions through each sample type and file format. */
class LabelRoundTripTest {
    private static final int SET_COUNT = 4;
    private static final int FILES_PER_SET = 3;
    private static final int MAX_LABEL_COUNT = 60;

    @TempDir
    Path root;

    /** Row-major labels in [0, {@link #MAX_LABEL_COUNT}], where 0 is background. */
    private record Labels(Size size, int[] pixels) {
        int get(int x, int y) {
            return pixels[y * size.width() + x];
        }

        Mask toMask() {
            return Mask.where(TestFiles.createPlane(size, (x, y) -> get(x, y) > 0 ? 255 : 0));
        }
    }

    /** Paints single pixels, straight and diagonal one-pixel lines, and boxes with a one-pixel rim or hole. */
    private static Labels createRandomLabels(Random random, int labelCount) {
        Size size = new Size(24 + random.nextInt(24), 24 + random.nextInt(24));
        int[] pixels = new int[size.area()];
        for (int shape = 5 + random.nextInt(25); shape > 0; shape--) {
            int x = random.nextInt(size.width());
            int y = random.nextInt(size.height());
            int label = 1 + random.nextInt(labelCount);
            int kind = random.nextInt(5);
            int length = kind == 0 ? 1 : 3 + random.nextInt(8);
            int innerLabel = random.nextInt(labelCount + 1);
            for (int i = 0; i < length * length; i++) {
                int dx = i % length;
                int dy = i / length;
                boolean isPainted = kind == 1 ? dy == 0 : kind == 2 ? dx == 0 : kind != 3 || dx == dy;
                boolean isInner = kind == 4 && Math.min(dx, dy) > 0 && Math.max(dx, dy) < length - 1;
                if (isPainted && size.bounds().contains(x + dx, y + dy))
                    pixels[(y + dy) * size.width() + x + dx] = isInner ? innerLabel : label;
            }
        }
        return new Labels(size, pixels);
    }

    private static int getColor(int label) {
        return label == 0 ? 0 : (label * 0x3D5B79 & 0xFFFFFF) | 0x800000;
    }

    private static BufferedImage createImage(String type, Labels labels) {
        Size size = labels.size();
        return switch (type) {
            case "gray8" ->
                TestFiles.createBufferedImage(BufferedImage.TYPE_BYTE_GRAY, size, (x, y) -> 4 * labels.get(x, y));
            case "gray16" ->
                TestFiles.createBufferedImage(BufferedImage.TYPE_USHORT_GRAY, size, (x, y) -> 1000 * labels.get(x, y));
            case "bit" -> TestFiles.createBufferedImage(BufferedImage.TYPE_BYTE_BINARY, size, labels::get);
            case "rgb" ->
                TestFiles.createBufferedImage(BufferedImage.TYPE_INT_RGB, size, (x, y) -> getColor(labels.get(x, y)));
            case "rgba" ->
                TestFiles.createBufferedImage(
                        BufferedImage.TYPE_INT_ARGB,
                        size,
                        (x, y) -> labels.get(x, y) == 0 ? 0 : 0xFF000000 | getColor(labels.get(x, y)));
            default -> {
                int[] colors = IntStream.range(0, 256)
                        .map(LabelRoundTripTest::getColor)
                        .toArray();
                BufferedImage image = new BufferedImage(
                        size.width(),
                        size.height(),
                        BufferedImage.TYPE_BYTE_INDEXED,
                        new IndexColorModel(8, 256, colors, 0, false, -1, 0));
                image.getRaster().setPixels(0, 0, size.width(), size.height(), labels.pixels());
                yield image;
            }
        };
    }

    /** Asserts that instance ids and labels partition the pixels alike, and that the mask is their union. */
    private void assertRoundTrips(int maxLabelCount, String extension, BiConsumer<Path, Labels> writer) {
        for (int seed = 0; seed < SET_COUNT; seed++) {
            Random random = new Random(seed);
            int labelCount = Math.min(maxLabelCount, new int[] {1, 3, 12, MAX_LABEL_COUNT}[seed % 4]);
            List<Labels> expected = new ArrayList<>();
            List<NamedFile> files = new ArrayList<>();
            for (int index = 0; index < FILES_PER_SET; index++) {
                expected.add(createRandomLabels(random, labelCount));
                files.add(NamedFile.of(root.resolve(seed + "/" + index + "." + extension)));
                writer.accept(files.getLast().file(), expected.getLast());
            }
            ImportDiagnostics diagnostics =
                    new ImportDiagnostics(Reading.UNDECIDED.with(ImportOption.LABEL, Reading.ALL_LABELS), root);
            List<Annotation> annotations = MaskSetReader.read(files, diagnostics, Job.serial());
            assertThat(diagnostics.getFailures()).isEmpty();
            for (int index = 0; index < FILES_PER_SET; index++) {
                Labels labels = expected.get(index);
                InstanceRaster raster = annotations.get(index).rasterize(labels.size());
                assertThat(raster.toMask(Orientation.UPRIGHT, labels.size()))
                        .as("seed %d", seed)
                        .isEqualTo(labels.toMask());
                assertThat(renumber(IntStream.range(0, labels.pixels().length).map(raster::getInstanceId)))
                        .as("seed %d", seed)
                        .isEqualTo(renumber(Arrays.stream(labels.pixels())));
            }
        }
    }

    /** Numbers the values in order of first occurrence. */
    private static int[] renumber(IntStream values) {
        Map<Integer, Integer> numbers = new HashMap<>();
        return values.map(value -> numbers.computeIfAbsent(value, _ -> numbers.size()))
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({
        "8, 1, 4",
        "8, 2, 2",
        "16, 1, 1000",
        "16, 2, 500",
        "32, 1, 70000000",
        "32, 2, 30000000",
        "64, 1, 10000000000001",
        "64, 2, 10000000000001",
        "32, 3, 1",
        "64, 3, 10000000000001"
    })
    void tiffSampleTypesKeepEveryLabel(int bits, int sampleFormat, long step) {
        assertRoundTrips(
                MAX_LABEL_COUNT,
                "tif",
                (file, labels) -> new TiffBuilder(
                                labels.size().width(), labels.size().height(), bits, sampleFormat)
                        .addImage(Arrays.stream(labels.pixels())
                                .mapToDouble(label -> (double) label * step)
                                .toArray())
                        .write(file));
    }

    @ParameterizedTest
    @CsvSource({
        "png, bit",
        "png, gray8",
        "png, gray16",
        "png, palette",
        "png, rgb",
        "png, rgba",
        "tif, bit",
        "tif, palette",
        "tif, rgb",
        "tif, rgba",
        "bmp, bit",
        "bmp, gray8",
        "bmp, palette",
        "bmp, rgb",
        "gif, palette"
    })
    void imageFormatsKeepEveryLabel(String format, String type) {
        assertRoundTrips(
                type.equals("bit") ? 1 : MAX_LABEL_COUNT,
                format,
                (file, labels) -> TestFiles.write(file, format, createImage(type, labels)));
    }

    @ParameterizedTest
    @EnumSource(names = {"MASK", "PROBABILITY", "VOC", "COCO", "COCO_POLYGONS", "LABELME", "GEOJSON", "YOLO"})
    void exportedMasksImportExactly(ExportFormat format) {
        Random random = new Random(format.id().hashCode());
        Map<NamedFile, Mask> masks = new TreeMap<>();
        for (int index = 0; index < 12; index++) {
            Mask mask = createRandomLabels(random, 1).toMask();
            Path file = root.resolve("images/" + index + ".png");
            Disk.write(file, Png.grey(TestFiles.createPlane(mask.size(), Integer::sum)));
            masks.put(NamedFile.of(file), mask);
        }
        List<NamedFile> images = List.copyOf(masks.keySet());
        PageChannelSelection selection = PageChannelSelection.UNSPECIFIED;
        Function<NamedFile, ExportItem> itemFactory = image -> new ExportItem(
                image,
                selection,
                "checked",
                true,
                masks.get(image),
                Optional.empty(),
                () -> ImageFile.read(image.file()),
                () -> Trimap.blank(masks.get(image).size()),
                Optional::empty);
        for (Grouping grouping : Grouping.values()) {
            Path directory = root.resolve(grouping.id());
            ExportBatch batch =
                    new ExportBatch(images, List.of(), itemFactory, "crack", () -> grouping, selection, List.of());
            assertThat(new ExportRunner(format, directory)
                            .run(batch, Job.serial())
                            .failures())
                    .isEmpty();
            Dataset dataset = Dataset.of(images, directory, Reading.UNDECIDED, Job.serial());
            assertThat(dataset.examples())
                    .hasSameSizeAs(images)
                    .allSatisfy(example -> assertThat(example.mask()).isEqualTo(masks.get(example.imageFile())));
        }
    }
}
