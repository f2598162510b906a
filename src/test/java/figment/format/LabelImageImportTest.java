package figment.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.format.annotation.ImportDiagnostics;
import figment.format.annotation.InstanceRaster;
import figment.format.dataset.DirectoryListing;
import figment.format.dataset.MaskSetReader;
import figment.format.dataset.TrimapDirectory;
import figment.image.Mask;
import figment.image.Size;
import figment.job.Job;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests how the values of a set of label images are interpreted, and when the user is asked. */
class LabelImageImportTest {
    private static final Size SIZE = TestFiles.SIZE;
    private static final Mask EMPTY = Mask.empty(SIZE);
    private static final Mask BOX = createMask((x, y) -> getClassIndex(x, y) == 1);
    private static final Mask LINE = createMask((x, y) -> getClassIndex(x, y) == 2);
    private static final Mask BOTH = createMask((x, y) -> getClassIndex(x, y) > 0);

    @TempDir
    Path root;

    private String maskDirectory = "masks";

    /** Returns 1 in a box, 2 on a one-pixel line, and otherwise 0. */
    private static int getClassIndex(int x, int y) {
        return x == 40 && y > 3 && y < 40 ? 2 : x > 5 && x < 30 && y > 5 && y < 30 ? 1 : 0;
    }

    private static IntBinaryOperator mapClasses(int... values) {
        return (x, y) -> values[getClassIndex(x, y)];
    }

    private static Mask createMask(BiPredicate<Integer, Integer> isObject) {
        return Mask.where(TestFiles.createPlane(SIZE, (x, y) -> isObject.test(x, y) ? 255 : 0));
    }

    private void writeMask(String name, BufferedImage image) {
        Disk.write(
                root.resolve("images/" + name.replaceFirst("\\.\\w+$", ".png")), Png.rgb(TestFiles.createDiscImage(0)));
        TestFiles.write(root.resolve(maskDirectory).resolve(name), name.substring(name.length() - 3), image);
    }

    private void writeGray(String name, IntBinaryOperator values) {
        writeMask(name, TestFiles.createBufferedImage(BufferedImage.TYPE_BYTE_GRAY, SIZE, values));
    }

    private void writeRgb(String name, IntBinaryOperator colors) {
        writeMask(name, TestFiles.createBufferedImage(BufferedImage.TYPE_INT_RGB, SIZE, colors));
    }

    private void writeIndexed(String name, IntBinaryOperator indices, int... colors) {
        BufferedImage image = new BufferedImage(
                SIZE.width(),
                SIZE.height(),
                BufferedImage.TYPE_BYTE_INDEXED,
                new IndexColorModel(8, colors.length, colors, 0, false, -1, 0));
        for (int i = 0; i < SIZE.area(); i++) {
            int x = i % SIZE.width();
            int y = i / SIZE.width();
            image.getRaster().setSample(x, y, 0, indices.applyAsInt(x, y));
        }
        writeMask(name, image);
    }

    private List<NamedFile> listImages() {
        return DirectoryListing.of(root.resolve("images")).files();
    }

    private Dataset readDataset(Reading reading) {
        return Dataset.of(listImages(), root.resolve(maskDirectory), reading, Job.serial());
    }

    private List<Mask> readMasks(Reading reading) {
        Dataset dataset = readDataset(reading);
        assertThat(dataset.failures()).isEmpty();
        return dataset.examples().stream().map(NamedExample::mask).toList();
    }

    private static Reading selectLabel(String label) {
        return Reading.UNDECIDED.with(ImportOption.LABEL, label);
    }

    private void assertAsks(Reading reading, ImportOption option, String... choices) {
        assertThatThrownBy(() -> readDataset(reading))
                .isInstanceOfSatisfying(AmbiguousInputException.class, question -> {
                    assertThat(question.getOption()).isEqualTo(option);
                    assertThat(question.getChoices()).containsExactly(choices);
                });
    }

    @Test
    void smallNumberedObjectsAreInstances() {
        BiPredicate<Integer, Integer> isSpot = (x, y) -> Math.abs(x % 4 - 1) + Math.abs(y % 4 - 1) <= 1;
        writeGray("a.png", (x, y) -> isSpot.test(x, y) ? 1 + y / 4 * 16 + x / 4 : 0);
        assertThat(readMasks(Reading.UNDECIDED)).containsExactly(createMask(isSpot));
    }

    @Test
    void thinVoidRimIsBackground() {
        writeGray("a.png", (x, y) -> getClassIndex(x, y) == 1 ? 15 : x > 3 && x < 32 && y > 3 && y < 32 ? 255 : 0);
        assertThat(readMasks(Reading.UNDECIDED)).containsExactly(BOX);
    }

    @Test
    void largeWhiteRegionAmongIndicesIsAClass() {
        writeGray("a.png", mapClasses(0, 255, 50));
        assertAsks(Reading.UNDECIDED, ImportOption.LABEL, "50", "255", "all");
        assertThat(readMasks(selectLabel("50"))).containsExactly(LINE);
    }

    @Test
    void twoClassesDoNotMergeWithoutAQuestion() {
        writeGray("a.png", mapClasses(0, 1, 0));
        writeGray("b.png", mapClasses(0, 1, 2));
        assertAsks(Reading.UNDECIDED, ImportOption.LABEL, "1", "2", "all");
        assertAsks(selectLabel("3"), ImportOption.LABEL, "1", "2", "all");
        assertAsks(selectLabel("cell"), ImportOption.MASK_VALUES, "classes", "instances");
        assertThat(readMasks(selectLabel("2"))).containsExactly(EMPTY, LINE);
        assertThat(readMasks(selectLabel("cell").with(ImportOption.MASK_VALUES, "instances")))
                .containsExactly(BOX, BOTH);
    }

    @Test
    void ilastikLabelsWithoutZeroAreClasses() {
        writeGray("a.tif", mapClasses(2, 1, 2));
        assertAsks(Reading.UNDECIDED, ImportOption.LABEL, "1", "2", "all");
        assertThat(readMasks(selectLabel("1"))).containsExactly(BOX);
    }

    @Test
    void whitePaletteEntryZeroIsBackground() {
        writeIndexed("a.png", mapClasses(0, 1, 2), 0xFFFFFF, 0xC80000, 0);
        writeIndexed("b.png", mapClasses(0, 0, 0), 0xFFFFFF, 0xC80000, 0);
        assertThat(readMasks(selectLabel("all"))).containsExactly(BOTH, EMPTY);
        assertThat(readMasks(selectLabel("#000000"))).containsExactly(LINE, EMPTY);
    }

    @Test
    void emptyRgbTileFollowsTheWhiteBackgroundOfTheSet() {
        writeRgb("a.png", mapClasses(0xFFFFFF, 0xC80000, 0xFFFFFF));
        writeRgb("b.png", (_, _) -> 0xFFFFFF);
        assertThat(readMasks(Reading.UNDECIDED)).containsExactly(BOX, EMPTY);
    }

    @Test
    void reorderedPalettesAreReadByColor() {
        writeIndexed("a.png", mapClasses(0, 1, 2), 0, 0xFF0000, 0x00FF00);
        writeIndexed("b.png", mapClasses(0, 2, 1), 0, 0x00FF00, 0xFF0000);
        assertAsks(Reading.UNDECIDED, ImportOption.LABEL, "#00ff00", "#ff0000", "all");
        assertThat(readMasks(selectLabel("#FF0000"))).containsExactly(BOX, BOX);
    }

    @Test
    void invertingPaletteKeepsStoredValuesAndObjectOptionNamesTheDisplayedColor() {
        int[] ramp =
                IntStream.range(0, 256).map(index -> (255 - index) * 0x010101).toArray();
        writeIndexed("a.png", (x, _) -> x < 40 ? 255 : 0, ramp);
        Mask left = createMask((x, _) -> x < 40);
        assertThat(readMasks(Reading.UNDECIDED)).containsExactly(left);
        assertThat(readMasks(Reading.UNDECIDED.with(ImportOption.OBJECT, "black")))
                .containsExactly(left);
        assertThat(readMasks(Reading.UNDECIDED.with(ImportOption.OBJECT, "white")))
                .containsExactly(createMask((x, _) -> x >= 40));
    }

    @Test
    void setOfEmptyMasksNeedsConfirmation() {
        writeGray("a.png", (_, _) -> 0);
        assertAsks(Reading.UNDECIDED, ImportOption.OBJECT, "white", "black");
        assertThat(readMasks(Reading.UNDECIDED.with(ImportOption.OBJECT, "white")))
                .containsExactly(EMPTY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class_names.txt | _background_~leaf~vein~fruit
            label_names.txt | __ignore__~_background_~leaf~vein~fruit~
            labelmap.txt    | # label:color_rgb:parts:actions~background:0,0,0::~leaf:9,0,0::~vein:0,9,0::~fruit:0,0,9::
            _classes.csv    | Pixel Value, Class~0, background~1, leaf~2, vein~3, fruit
            _classes.csv    | Class,Pixel Value~leaf,1.0~vein,2.0~fruit,3.0
            _classes.csv    | Classes;~~"Pixel Value";"Class"~"3";"fruit"~"1";"leaf"~"2";"vein"~;
            """)
    void classListNamesValuesAndAbsentClassIsEmpty(String fileName, String content) {
        TestFiles.write(root.resolve(fileName), "\uFEFF" + content.replace("~", "\r\n"));
        writeGray("a.png", mapClasses(0, 1, 2));
        assertAsks(Reading.UNDECIDED, ImportOption.LABEL, "leaf", "vein", "all");
        assertAsks(selectLabel("root"), ImportOption.LABEL, "leaf", "vein", "all");
        assertThat(readMasks(selectLabel("Vein"))).containsExactly(LINE);
        assertThat(readMasks(selectLabel("fruit"))).containsExactly(EMPTY);
        assertThat(readDataset(selectLabel("fruit")).warnings()).anyMatch(warning -> warning.contains("'fruit'"));
        assertThat(readDataset(selectLabel("1")).className()).contains("leaf");
    }

    @Test
    void listWithoutBackgroundStartsAtOne() {
        TestFiles.write(root.resolve("class_names.txt"), "leaf\nvein\n");
        writeGray("a.png", mapClasses(0, 1, 2));
        assertThat(readMasks(selectLabel("leaf"))).containsExactly(BOX);
    }

    @Test
    void labelMapAssignsColorsIncludingTheBackground() {
        TestFiles.write(root.resolve("labelmap.txt"), "background:0,128,0::\nleaf:0,0,0::\nvein:128,128,128::\n");
        writeRgb("a.png", mapClasses(0x008000, 0, 0x808080));
        assertThat(readMasks(selectLabel("leaf"))).containsExactly(BOX);
        assertThat(readMasks(selectLabel("vein"))).containsExactly(LINE);
        assertThat(readMasks(selectLabel("all"))).containsExactly(BOTH);
    }

    @ParameterizedTest
    @CsvSource({"'leaf:1;2;3::', line 1", "'leaf:1,2,3::~vein:1,2,3::', #010203 to both"})
    void unusableLabelMapIsRejectedWithItsCause(String content, String cause) {
        TestFiles.write(root.resolve("labelmap.txt"), content.replace('~', '\n'));
        writeRgb("a.png", mapClasses(0, 0x010203, 0));
        assertThatThrownBy(() -> readDataset(selectLabel("leaf"))).hasMessageContainingAll("labelmap.txt", cause);
    }

    @Test
    void eachDirectoryHasItsOwnClassList() {
        TestFiles.write(root.resolve("masks/a/label_names.txt"), "_background_\nleaf\nvein\n");
        TestFiles.write(root.resolve("masks/b/label_names.txt"), "_background_\nvein\nleaf\n");
        writeGray("a/x.png", mapClasses(0, 1, 2));
        writeGray("b/y.png", mapClasses(0, 2, 1));
        assertThat(readMasks(selectLabel("leaf"))).containsExactly(BOX, BOX);
        assertAsks(selectLabel("1"), ImportOption.LABEL, "leaf", "vein", "all");
    }

    @Test
    void pascalVocClassThatIsAbsentDoesNotSelectAnother() {
        maskDirectory = "SegmentationClass";
        writeGray("a.png", mapClasses(0, 15, 255));
        assertThat(readMasks(selectLabel("person"))).containsExactly(BOX);
        assertThat(readMasks(selectLabel("dog"))).containsExactly(EMPTY);
        writeGray("a.png", mapClasses(0, 1, 0));
        assertThat(readMasks(selectLabel("cell"))).containsExactly(BOX);
        assertAsks(selectLabel("dog"), ImportOption.LABEL, "aeroplane", "all");
    }

    @Test
    void cityscapesInstanceIdsHoldTheClass() {
        writeMask(
                "a_gtFine_instanceIds.png",
                TestFiles.createBufferedImage(BufferedImage.TYPE_USHORT_GRAY, SIZE, mapClasses(7, 26_000, 26_001)));
        assertAsks(Reading.UNDECIDED, ImportOption.LABEL, "road", "car", "all");
        assertThat(readMasks(selectLabel("car"))).containsExactly(BOTH);
    }

    private InstanceRaster rasterize(Path file, Reading reading) {
        return MaskSetReader.read(List.of(NamedFile.of(file)), new ImportDiagnostics(reading, file), Job.serial())
                .getFirst()
                .rasterize(SIZE);
    }

    @Test
    void keepsUnselectedClassesVoidAndTheIdsOfTheInstanceImage() {
        maskDirectory = "SegmentationObject";
        writeGray("a.png", (x, _) -> x < 20 ? 1 : 2);
        maskDirectory = "SegmentationClass";
        writeGray("a.png", (x, y) -> x == 0 ? 255 : mapClasses(0, 15, 7).applyAsInt(x, y));
        InstanceRaster raster = rasterize(root.resolve("SegmentationClass/a.png"), selectLabel("person"));
        int[] ids = IntStream.of(0, 10, 25, 40)
                .map(x -> raster.getInstanceId(10 * SIZE.width() + x))
                .toArray();
        assertThat(ids).startsWith(InstanceRaster.IGNORE_ID).doesNotHaveDuplicates();
        assertThat(IntStream.of(ids).skip(1).mapToObj(raster::getClassName)).containsExactly("person", "person", "car");
    }

    @Test
    void uncheckedCommentMarksTheAnnotation() {
        Path file = root.resolve("a.png");
        Disk.write(file, Png.grey(BOX).withComment("Unchecked mask: proposed"));
        assertThat(rasterize(file, Reading.UNDECIDED).isUnchecked()).isTrue();
        Disk.write(file, Png.grey(BOX).withComment("Created with GIMP"));
        assertThat(rasterize(file, Reading.UNDECIDED).isUnchecked()).isFalse();
    }

    private void writeAntiAliasedDiscs(String name, Color background, Color... colors) {
        BufferedImage image =
                TestFiles.createBufferedImage(BufferedImage.TYPE_INT_RGB, SIZE, (_, _) -> background.getRGB());
        Graphics2D graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        for (int index = 0; index < colors.length; index++) {
            graphics.setColor(colors[index]);
            graphics.fill(new Ellipse2D.Double(4 + 32 * index, 12, 24, 24));
        }
        writeMask(name, image);
    }

    private static void assertIsFirstDisc(Mask mask) {
        for (int i = 0; i < SIZE.area(); i++) {
            int x = i % SIZE.width();
            int y = i / SIZE.width();
            double distance = Math.hypot(x + 0.5 - 16, y + 0.5 - 24);
            if (Math.abs(distance - 12) > 0.9)
                assertThat(mask.isObject(x, y)).as("%d, %d", x, y).isEqualTo(distance < 12);
        }
    }

    @ParameterizedTest
    @CsvSource({"a.png, 0, 0xFFFFFF", "a.jpg, 0, 0xFFFFFF", "a.png, 0, 0xC80000", "a.png, 0xFFFFFF, 0xFF0000"})
    void antiAliasedEdgesAreThresholded(String name, int background, int color) {
        writeAntiAliasedDiscs(name, new Color(background), new Color(color));
        assertIsFirstDisc(readMasks(Reading.UNDECIDED).getFirst());
    }

    @ParameterizedTest
    @ValueSource(strings = {"b.png", "b.jpg"})
    void photographAmongMasksFailsAlone(String name) {
        writeGray("a.png", mapClasses(0, 255, 255));
        writeRgb(name, (x, y) -> (150 + x) << 16 | (200 - y) << 8 | (x + 3 * y));
        Dataset dataset = readDataset(Reading.UNDECIDED);
        assertThat(dataset.failures()).singleElement().asString().contains(name, "photograph");
        assertThat(dataset.examples()).map(NamedExample::mask).containsExactly(BOTH);
    }

    @Test
    void antiAliasedColorsStaySeparateClasses() {
        writeAntiAliasedDiscs("a.png", Color.BLACK, Color.RED, Color.GREEN);
        assertAsks(Reading.UNDECIDED, ImportOption.LABEL, "#00ff00", "#ff0000", "all");
        assertIsFirstDisc(readMasks(selectLabel("#ff0000")).getFirst());
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.png", "a.jpg"})
    void blurredGrayLevelsDoNotMergeWithoutAQuestion(String name) {
        writeAntiAliasedDiscs(name, Color.BLACK, Color.WHITE, new Color(100, 100, 100));
        assertThatThrownBy(() -> readDataset(Reading.UNDECIDED)).isInstanceOf(AmbiguousInputException.class);
        assertIsFirstDisc(readMasks(Reading.UNDECIDED.with(ImportOption.MASK_VALUES, "coverage"))
                .getFirst());
    }

    @Test
    void trimapClassesAreSelectedForTheDirectory() {
        writeGray("a.png", mapClasses(0, 7, 255));
        writeGray("b.png", mapClasses(0, 15, 255));
        List<NamedFile> images = listImages();
        Path directory = root.resolve(maskDirectory);
        assertThatThrownBy(() -> TrimapDirectory.open(directory, images, Reading.UNDECIDED)
                        .checkUnambiguous(images))
                .hasMessageContaining("7, 15, all");
        TrimapDirectory trimaps = TrimapDirectory.open(directory, images, selectLabel("15"));
        assertThat(images.stream()
                        .map(image -> trimaps.readTrimap(image).orElseThrow().get(10, 10)))
                .containsExactly(0, 255);
    }
}
