package figment.format.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import figment.format.Dataset;
import figment.format.Disk;
import figment.format.Grouping;
import figment.format.ImageFile;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.PixelCalibration;
import figment.format.Png;
import figment.format.Reading;
import figment.format.TestFiles;
import figment.format.dataset.TrimapDirectory;
import figment.format.io.Json;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.image.Trimap;
import figment.image.ops.RunLengthRegion;
import figment.job.Job;
import figment.project.workflow.ExportBatch;
import figment.project.workflow.ExportRunner;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import tools.jackson.databind.JsonNode;

/**
 * Exports seeded random masks in every format, and verifies them with Figment's readers or independent geometry code.
 */
class ExportersTest {
    private static final int MASK_COUNT = 60;

    @TempDir
    Path root;

    private final Map<NamedFile, Mask> masks = new LinkedHashMap<>();

    private void addMask(String name, Mask mask) {
        Path file = root.resolve("in").resolve(name);
        Disk.write(file, Png.grey(TestFiles.createPlane(mask.size(), (x, y) -> x + y)));
        masks.put(new NamedFile(name, file), mask);
    }

    private void addRandomMasks() {
        Random random = new Random(5);
        for (int i = 0; i < MASK_COUNT; i++)
            addMask("set " + i % 3 + "/é." + i + ".png", TestFiles.createRandomMask(random));
    }

    private Path export(ExportFormat format, Grouping grouping, String className) {
        Path outputDirectory = root.resolve(format.id() + "-" + grouping.id());
        Function<NamedFile, ExportItem> itemFactory = imageFile -> new ExportItem(
                imageFile,
                PageChannelSelection.UNSPECIFIED,
                "proposed",
                false,
                masks.getOrDefault(imageFile, TestFiles.createDiscMask(0)),
                Optional.empty(),
                () -> ImageFile.read(imageFile.file()),
                () -> Trimap.blank(masks.getOrDefault(imageFile, TestFiles.createDiscMask(0))
                        .size()),
                Optional::empty);
        ExportBatch batch = new ExportBatch(
                List.copyOf(masks.keySet()),
                List.of(),
                itemFactory,
                className,
                () -> grouping,
                PageChannelSelection.UNSPECIFIED,
                List.of());
        assertThat(new ExportRunner(format, outputDirectory)
                        .run(batch, Job.parallel())
                        .failures())
                .isEmpty();
        return outputDirectory;
    }

    @ParameterizedTest
    @EnumSource(names = {"MASK", "PROBABILITY", "COCO", "COCO_POLYGONS", "LABELME", "VOC"})
    void importableFormatsRoundTripExactly(ExportFormat format) {
        addRandomMasks();
        for (Grouping grouping : Grouping.values()) {
            Dataset dataset = Dataset.of(
                    List.copyOf(masks.keySet()), export(format, grouping, "disc"), Reading.UNDECIDED, Job.parallel());
            assertThat(dataset.failures()).isEmpty();
            assertThat(dataset.examples()).isEmpty();
            assertThat(dataset.uncheckedExamples())
                    .hasSize(MASK_COUNT)
                    .allSatisfy(example -> assertThat(example.mask()).isEqualTo(masks.get(example.imageFile())));
        }
    }

    @Test
    void trimapIsUnknownWithinTwoPixelsOfBoundaryAndEqualsMaskElsewhere() {
        addRandomMasks();
        TrimapDirectory trimaps = TrimapDirectory.open(
                export(ExportFormat.TRIMAP, Grouping.ONE, "disc"), List.copyOf(masks.keySet()), Reading.UNDECIDED);
        masks.forEach((imageFile, mask) -> {
            Plane expected = TestFiles.createPlane(mask.size(), (x, y) -> {
                boolean isNearBoundary = IntStream.range(0, 25).anyMatch(i -> {
                    int dx = i % 5 - 2;
                    int dy = i / 5 - 2;
                    return dx * dx + dy * dy <= 4
                            && mask.size().bounds().contains(x + dx, y + dy)
                            && mask.get(x + dx, y + dy) != mask.get(x, y);
                });
                return isNearBoundary ? 128 : mask.get(x, y);
            });
            assertThat(trimaps.readTrimap(imageFile)).contains(Trimap.of(expected));
        });
    }

    @Test
    void cutoutAlphaChannelEqualsAlphaExport() {
        addRandomMasks();
        Path alphaDirectory = export(ExportFormat.ALPHA, Grouping.ONE, "disc");
        Path outputDirectory = export(ExportFormat.CUTOUT, Grouping.ONE, "disc");
        masks.keySet().forEach(imageFile -> {
            int[] pixels = ImageFile.readRaster(
                            outputDirectory.resolve(imageFile.name()), PageChannelSelection.UNSPECIFIED)
                    .readArgb();
            assertThat(Arrays.stream(pixels).map(argb -> argb >>> 24).toArray())
                    .isEqualTo(ImageFile.readRaster(
                                    alphaDirectory.resolve(imageFile.name()), PageChannelSelection.UNSPECIFIED)
                            .readSamples(0));
        });
    }

    @Test
    void cutoutRemovesBackgroundColorFromEdgePixels() {
        Size size = TestFiles.SIZE;
        Plane coverage = TestFiles.createPlane(size, (x, y) ->
                (int) Math.clamp(255 * (15 - Math.hypot(x - 32, y - 24)), 0, 255));
        int[] redOnGreen = new int[size.area()];
        Arrays.setAll(
                redOnGreen, i -> 0xFF00FF00 + coverage.get(i % size.width(), i / size.width()) * (0x10000 - 0x100));
        for (Plane alpha : List.of(coverage, Mask.where(coverage))) {
            int[] cutout = Cutout.render(new Photo(size, redOnGreen), alpha);
            int maxVisibleGreen = Arrays.stream(cutout)
                    .map(argb -> (argb >> 8 & 0xFF) * (argb >>> 24) / 255)
                    .max()
                    .orElseThrow();
            assertThat(maxVisibleGreen).isLessThan(16);
            assertThat(cutout[0]).isZero();
        }
    }

    @Test
    void yoloPolygonsRasterizeToMaskInAnyLocale() throws IOException {
        addRandomMasks();
        Locale originalLocale = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("ar-EG"));
        try {
            for (Grouping grouping : Grouping.values()) {
                Path outputDirectory = export(ExportFormat.YOLO, grouping, "disc");
                for (var image : masks.entrySet()) {
                    List<String> rows = Files.readAllLines(
                            outputDirectory.resolve("labels/" + image.getKey().stem() + ".txt"));
                    assertThat(rows).hasSameSizeAs(grouping.objectsIn(image.getValue()));
                    assertThat(rasterizeYoloRows(rows, image.getValue().size())).isEqualTo(image.getValue());
                }
            }
        } finally {
            Locale.setDefault(originalLocale);
        }
    }

    private static Mask rasterizeYoloRows(List<String> rows, Size size) {
        Path2D path = new Path2D.Double(Path2D.WIND_EVEN_ODD);
        for (String row : rows) {
            double[] numbers = Arrays.stream(row.split(" ", -1))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            path.moveTo(numbers[1] * size.width(), numbers[2] * size.height());
            for (int i = 3; i < numbers.length; i += 2)
                path.lineTo(numbers[i] * size.width(), numbers[i + 1] * size.height());
            path.closePath();
        }
        // Sample off the pixel center, because a zero-width bridge may pass through it.
        return Mask.where(TestFiles.createPlane(size, (x, y) -> path.contains(x + 0.5123, y + 0.4567) ? 255 : 0));
    }

    @Test
    void yoloSplitIsStableAsDatasetGrowsAndClassNameIsQuoted() throws IOException {
        addRandomMasks();
        Path firstExport = export(ExportFormat.YOLO, Grouping.ONE, "no");
        addMask("more/images/a.png", TestFiles.createDiscMask(0));
        Path secondExport = export(ExportFormat.YOLO, Grouping.PARTS, "a: \"b\"\n");
        List<String> validation = Files.readAllLines(firstExport.resolve("val.txt"));
        List<String> training = Files.readAllLines(firstExport.resolve("train.txt"));
        assertThat(validation)
                .hasSizeBetween(5, 20)
                .doesNotContainAnyElementsOf(training)
                .allMatch(name -> Files.exists(firstExport.resolve(name)));
        assertThat(training).hasSize(MASK_COUNT - validation.size());
        assertThat(Files.readAllLines(secondExport.resolve("val.txt"))).containsAll(validation);
        assertThat(Files.readAllLines(secondExport.resolve("train.txt"))).containsAll(training);
        assertThat(secondExport.resolve("images/more/labels/a.txt")).exists();
        assertThat(firstExport.resolve("data.yaml")).content().endsWith("  0: \"no\"\n");
        assertThat(secondExport.resolve("data.yaml"))
                .content()
                .endsWith("  0: \"a\\U0000003a \\U00000022b\\U00000022\\U0000000a\"\n");
    }

    /** Resolves the listed paths as Ultralytics' {@code get_img_files} and {@code img2label_paths} do. */
    @Test
    void yoloListsImagesUnderDirectoryThatEndsInDot() throws IOException {
        addMask("sp./a.png", TestFiles.createDiscMask(0));
        addMask("sp_/a.png", TestFiles.createDiscMask(1));
        addMask("etc../b.png", TestFiles.createDiscMask(2));
        Path outputDirectory = export(ExportFormat.YOLO, Grouping.ONE, "disc");
        List<String> lines = new ArrayList<>(Files.readAllLines(outputDirectory.resolve("train.txt")));
        lines.addAll(Files.readAllLines(outputDirectory.resolve("val.txt")));
        assertThat(lines).hasSize(3).doesNotHaveDuplicates().allSatisfy(line -> {
            String imagePath = line.replace("./", outputDirectory + "/");
            assertThat(Path.of(imagePath)).exists();
            assertThat(Path.of(imagePath.replace("/images/", "/labels/").replaceFirst("png$", "txt")))
                    .exists();
        });
    }

    /** Resolves the listed names as torchvision's {@code VOCSegmentation} does. */
    @Test
    void vocListsJpegAndMaskOfEveryImage() throws IOException {
        addMask("sub/a.png", TestFiles.createDiscMask(0));
        addMask(" b .png", TestFiles.createDiscMask(0));
        Path outputDirectory = export(ExportFormat.VOC, Grouping.ONE, "disc");
        Path splits = outputDirectory.resolve("ImageSets/Segmentation");
        List<String> names = new ArrayList<>(Files.readAllLines(splits.resolve("train.txt")));
        names.addAll(Files.readAllLines(splits.resolve("val.txt")));
        assertThat(names).hasSize(2).hasSameElementsAs(Files.readAllLines(splits.resolve("trainval.txt")));
        for (String name : names) {
            Path jpeg = outputDirectory.resolve("JPEGImages/" + name.strip() + ".jpg");
            assertThat(Files.readAllBytes(jpeg)).startsWith(0xFF, 0xD8);
            assertThat(ImageIO.read(jpeg.toFile()).getRGB(26, 24) & 0xFF).isCloseTo(50, within(2));
            Path mask = outputDirectory.resolve("SegmentationClass/" + name.strip() + ".png");
            assertThat(ImageIO.read(mask.toFile()).getRaster().getSample(26, 24, 0))
                    .isEqualTo(1);
        }
        assertThat(outputDirectory.resolve("class_names.txt")).hasContent("_background_\ndisc");
    }

    @Test
    void geoJsonIsValidAndCoversExactlyTheMask() {
        addRandomMasks();
        GeometryFactory factory = new GeometryFactory();
        for (Grouping grouping : Grouping.values()) {
            Path outputDirectory = export(ExportFormat.GEOJSON, grouping, "disc");
            masks.forEach((imageFile, mask) -> {
                List<Polygon> polygons = new ArrayList<>();
                for (JsonNode feature : Json.MAPPER
                        .readTree(outputDirectory.resolve(imageFile.stem() + ".geojson"))
                        .path("features")) {
                    JsonNode rings = feature.at("/geometry/coordinates");
                    boolean isSinglePolygon =
                            feature.at("/geometry/type").asString().equals("Polygon");
                    (isSinglePolygon ? Stream.of(rings) : rings.valueStream())
                            .forEach(polygon -> polygons.add(parsePolygon(polygon, factory)));
                }
                Geometry multiPolygon = factory.createMultiPolygon(polygons.toArray(Polygon[]::new));
                assertThat(multiPolygon.isValid()).isTrue();
                assertThat(multiPolygon.getArea()).isEqualTo((double) mask.area());
                Plane inside = TestFiles.createPlane(
                        mask.size(),
                        (x, y) -> SimplePointInAreaLocator.isContained(new Coordinate(x + 0.5, y + 0.5), multiPolygon)
                                ? 255
                                : 0);
                assertThat(Mask.where(inside)).isEqualTo(mask);
            });
        }
    }

    private static Polygon parsePolygon(JsonNode json, GeometryFactory factory) {
        LinearRing[] rings = json.valueStream()
                .map(ring -> factory.createLinearRing(ring.valueStream()
                        .map(point -> new Coordinate(
                                point.get(0).asDouble(), point.get(1).asDouble()))
                        .toArray(Coordinate[]::new)))
                .toArray(LinearRing[]::new);
        return factory.createPolygon(rings[0], Arrays.copyOfRange(rings, 1, rings.length));
    }

    @Test
    void ellipsePropertiesMatchAnalyticValuesWithNonSquarePixels() {
        // Semi-axes of 60 and 30 units, rotated by 30 degrees, on pixels of 0.5 by 0.25 units.
        Mask ellipse = Mask.where(TestFiles.createPlane(new Size(300, 500), (x, y) -> {
            double offsetX = (x + 0.5) * 0.5 - 70;
            double offsetY = 60 - (y + 0.5) * 0.25;
            double majorOffset = offsetX * Math.sqrt(0.75) + offsetY * 0.5;
            double minorOffset = offsetY * Math.sqrt(0.75) - offsetX * 0.5;
            return Math.hypot(majorOffset / 60, minorOffset / 30) < 1 ? 255 : 0;
        }));
        RegionProperties properties =
                RegionProperties.of(RunLengthRegion.of(ellipse), new PixelCalibration(0.5, 0.25, "mm"));
        assertThat(properties.area()).isCloseTo(Math.PI * 60 * 30, withinPercentage(0.1));
        assertThat(properties.perimeter()).isCloseTo(290.65, withinPercentage(2));
        assertThat(new double[] {
                    properties.centroidX(),
                    properties.centroidY(),
                    properties.majorAxis(),
                    properties.minorAxis(),
                    properties.angle()
                })
                .containsExactly(new double[] {70, 60, 120, 60, 30}, within(0.1));
    }

    @Test
    void csvUsesRawSamplesListsEmptyMasksAndEscapesFormulas() throws IOException {
        Size size = new Size(8, 6);
        addMask("=1+1,\"b\".png", Mask.empty(size));
        addMask(
                "deep.png",
                Mask.where(TestFiles.createPlane(
                        size, (x, y) -> (x == 0 && y == 0) || (x >= 3 && x < 5 && y == 2) ? 255 : 0)));
        TestFiles.write(
                root.resolve("in/deep.png"),
                "png",
                TestFiles.createBufferedImage(BufferedImage.TYPE_USHORT_GRAY, size, (x, _) -> 1000 + x));
        Path outputDirectory = export(ExportFormat.CSV, Grouping.PARTS, "disc");
        assertThat(outputDirectory.toFile().list())
                .containsExactlyInAnyOrder(".figment.outputs", "images.csv", "objects.csv");
        assertThat(Files.readAllLines(outputDirectory.resolve("images.csv")))
                .endsWith("\"'=1+1,\"\"b\"\".png\",proposed,,8,6,0,0,0,,,,", "deep.png,proposed,,8,6,2,3,0.0625,,,,");
        List<String> objects = Files.readAllLines(outputDirectory.resolve("objects.csv"));
        assertThat(objects).hasSize(3).allMatch(row -> row.split(",", -1).length == 26);
        assertThat(objects.get(1)).contains(",0,0,1,1,true,1000,");
        assertThat(objects.get(2)).startsWith("deep.png,proposed,2,2,").contains(",4,2.5,2,0,0,3,2,2,1,false,1003.5,");
    }

    @Test
    void uncheckedMaskExportRecordsItsState() {
        addMask("a.png", TestFiles.createDiscMask(0));
        Map.of(ExportFormat.MASK, "a.png", ExportFormat.COCO, "annotations.json", ExportFormat.GEOJSON, "a.geojson")
                .forEach((format, name) -> assertThat(
                                export(format, Grouping.ONE, "disc").resolve(name))
                        .content(StandardCharsets.ISO_8859_1)
                        .contains("proposed"));
    }
}
