package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.Method;
import figment.engine.setting.Settings;
import figment.format.Disk;
import figment.format.Grouping;
import figment.format.ModelFile;
import figment.format.NamedFile;
import figment.format.Png;
import figment.format.TestFiles;
import figment.format.codec.MaskPngReader;
import figment.format.io.DirectoryLock;
import figment.project.ImageAnnotation;
import figment.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests {@code --resume} and {@code --overwrite} on an output directory that already has files. */
class OutputDirectoryTest {
    @TempDir
    Path root;

    private Path images;
    private Path trimaps;
    private Path project;
    private Path out;

    @BeforeEach
    void createInputs() {
        images = TestFiles.writeImages(root.resolve("work/set/images"), 2);
        trimaps = root.resolve("strokes");
        project = root.resolve("work/project");
        out = root.resolve("work/out");
        for (int i = 0; i < 3; i++) Disk.write(trimaps.resolve(i + ".png"), Png.grey(TestFiles.createScribbles(i)));
        try (Project created = Project.create(project, images, "disc")) {
            for (int i = 0; i < 2; i++) {
                created.annotations()
                        .save(
                                created.images().list().get(i),
                                ImageAnnotation.blank(TestFiles.SIZE).check(TestFiles.createDiscMask(i)));
            }
        }
    }

    private CommandResult segment(Path input, Object... options) {
        return execute(List.of("segment", input, "--trimaps", trimaps), options);
    }

    private CommandResult export(Object... options) {
        return execute(List.of("export", project), options);
    }

    private CommandResult execute(List<Object> command, Object... options) {
        return CommandResult.execute(Stream.of(command, List.<Object>of("--out", out), Arrays.asList(options))
                .flatMap(List::stream)
                .toArray());
    }

    private void updateAnnotation(int index, UnaryOperator<ImageAnnotation> update) {
        try (Project opened = Project.open(project)) {
            NamedFile image = opened.images().list().get(index);
            opened.annotations().save(image, update.apply(opened.annotations().read(image)));
        }
    }

    private static void assertWrote(CommandResult result, int imageCount) {
        assertThat(result.listFailures()).isEmpty();
        assertThat(result.out()).hasSize(imageCount);
    }

    private static void assertRefused(CommandResult result, String cause) {
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.listFailures()).first().asString().contains(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mask", "csv", "coco", "yolo", "voc", "labelme"})
    void resumingFinishedRunChangesNothing(String format) {
        assertWrote(segment(images, "--format", format), 2);
        Map<String, String> expected = TestFiles.hashFiles(out);
        assertWrote(segment(images, "--format", format, "--resume"), 0);
        assertThat(TestFiles.hashFiles(out)).isEqualTo(expected);
        assertThat(out.toFile().list((_, name) -> name.startsWith("."))).containsExactly(".figment.outputs");
    }

    @Test
    void resumeRedoesChangedAndNewImagesAndEqualsFreshRun() {
        segment(images, "--format", "csv");
        Disk.write(images.resolve("2.png"), Png.rgb(TestFiles.createDiscImage(2)));
        assertWrote(segment(images, "--format", "csv", "--resume"), 1);
        Disk.write(images.resolve("0.png"), Png.rgb(TestFiles.createDiscImage(1)));
        Disk.write(trimaps.resolve("1.png"), Png.grey(TestFiles.createScribbles(2)));
        assertWrote(segment(images, "--format", "csv", "--resume"), 2);
        Map<String, String> resumed = TestFiles.hashFiles(out);
        out = root.resolve("fresh");
        segment(images, "--format", "csv");
        assertThat(resumed).isEqualTo(TestFiles.hashFiles(out));
    }

    @ParameterizedTest
    @CsvSource({"csv,--pixel-size,2mm", "csv,--objects,one", "coco,--label,cell", "mask,--seed,7"})
    void resumeRedoesEveryImageAfterOptionChanges(String format, String option, String value) {
        segment(images, "--format", format);
        assertWrote(segment(images, "--format", format, "--resume", option, value), 2);
        assertWrote(segment(images, "--format", format, "--resume", option, value), 0);
    }

    @Test
    void resumeRedoesEveryImageAfterModelFileIsReplaced() {
        Path model = root.resolve("model.figment");
        new ModelFile(Method.STANDARD.untrained(Settings.DEFAULT), "disc", Grouping.ONE).write(model);
        segment(images, "--model", model);
        TestFiles.writeModel(model);
        assertWrote(segment(images, "--model", model, "--resume"), 2);
        assertWrote(segment(images, "--model", model, "--resume"), 0);
    }

    @Test
    void resumeFollowsAcceptedMaskAfterProjectAndOutputMoveTogether() throws IOException {
        export();
        Files.move(root.resolve("work"), root.resolve("moved"));
        project = root.resolve("moved/project");
        out = root.resolve("moved/out");
        updateAnnotation(1, annotation -> annotation.check(TestFiles.createDiscMask(4)));
        assertWrote(export("--resume"), 1);
        assertThat(MaskPngReader.readMask(out.resolve("1.png"))).isEqualTo(TestFiles.createDiscMask(4));
    }

    @Test
    void resumeRefusesTablesOfAnotherInput() {
        segment(images, "--format", "csv");
        Map<String, String> expected = TestFiles.hashFiles(out);
        Path other = root.resolve("other");
        for (int i = 0; i < 2; i++) Disk.write(other.resolve(i + ".png"), Png.rgb(TestFiles.createDiscImage(i + 1)));
        assertRefused(segment(other, "--format", "csv", "--resume"), "has the results of 2 images");
        assertRefused(segment(images.resolve("0.png"), "--format", "csv", "--resume"), "has the results of 1 image");
        assertThat(TestFiles.hashFiles(out)).isEqualTo(expected);
    }

    @Test
    void resumeKeepsTablesWhenCompletedImageBecomesUnreadable() {
        segment(images, "--format", "csv");
        Map<String, String> expected = TestFiles.hashFiles(out);
        TestFiles.write(images.resolve("1.png"), "not an image");
        assertRefused(segment(images, "--format", "csv", "--resume"), "1.png");
        assertThat(TestFiles.hashFiles(out)).isEqualTo(expected);
    }

    @Test
    void resumeRefusesFilesOfAnotherFormatSourceOrProgram() throws IOException {
        export();
        Map<String, String> expected = TestFiles.hashFiles(out);
        assertRefused(export("--resume", "--format", "overlay"), "format mask, not overlay");
        assertRefused(segment(images, "--resume"), "another input");
        assertThat(TestFiles.hashFiles(out)).isEqualTo(expected);
        TestFiles.write(out.resolve("0.png"), "edited");
        assertRefused(export("--resume"), "was changed");
        Files.delete(out.resolve(".figment.outputs/journal"));
        assertRefused(export("--resume"), "no record");
        assertThat(out.resolve("0.png")).hasContent("edited");
    }

    @Test
    void resumeRecoversFromKillBeforeRenameAndFromEmptyFile() throws IOException {
        export();
        Path journal = out.resolve(".figment.outputs/journal");
        String oldEntries = Files.readString(journal);
        byte[] oldMask = Files.readAllBytes(out.resolve("0.png"));
        updateAnnotation(0, annotation -> annotation.check(TestFiles.createDiscMask(4)));
        export("--overwrite");
        Files.writeString(journal, oldEntries + Files.readString(journal) + "0.png\tmask\tchec");
        Files.write(out.resolve("0.png"), oldMask);
        Files.write(out.resolve("1.png"), new byte[0]);
        assertWrote(export("--resume"), 2);
        assertThat(MaskPngReader.readMask(out.resolve("0.png"))).isEqualTo(TestFiles.createDiscMask(4));
        assertThat(MaskPngReader.readMask(out.resolve("1.png"))).isEqualTo(TestFiles.createDiscMask(1));
    }

    @Test
    void successiveRunsAddMasksToOneDirectory() {
        assertWrote(segment(images.resolve("0.png"), "--resume"), 1);
        assertWrote(segment(images.resolve("1.png"), "--overwrite"), 1);
        assertThat(TestFiles.hashFiles(out)).containsOnlyKeys("0.png", "1.png");
    }

    @Test
    void secondRunOnLockedDirectoryWritesNothing() {
        try (var _ = DirectoryLock.acquire(out, DirectoryLock.Purpose.EXPORT)) {
            assertRefused(export("--format", "csv", "--overwrite"), "another Figment");
        }
        assertThat(out).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({
        "set, set/masks, mask, 0.png",
        "set/images, set/masks, mask, 0.png",
        "set/images/0.png, set/GT, probability, 0.png",
        "project, set/masks, mask, 0.png",
        "set/images, set/images, labelme, 0.json",
        "set/images, set, voc, SegmentationClass/0.png",
        "set/images, set, coco, annotations.json",
        "set/images, set, yolo, labels/0.txt"
    })
    void overwriteRefusesAnnotationsOfInput(String input, String output, String format, String annotationName) {
        out = root.resolve("work/" + output);
        Disk.write(out.resolve(annotationName), Png.grey(TestFiles.createDiscMask(3)));
        Map<String, String> expected = TestFiles.hashFiles(root.resolve("work/set"));
        assertRefused(segment(root.resolve("work/" + input), "--format", format, "--overwrite"), "is an annotation");
        assertThat(TestFiles.hashFiles(root.resolve("work/set"))).isEqualTo(expected);
    }

    @Test
    void overwriteBesideImagesReplacesOwnPredictionsButNotCheckedMasks() {
        out = root.resolve("work/set/masks");
        segment(images);
        assertWrote(segment(images, "--overwrite"), 2);
        assertWrote(export("--overwrite"), 2);
        assertWrote(export("--overwrite"), 2);
        assertRefused(segment(images, "--overwrite"), "is an annotation");
    }

    @Test
    void resumeInsideInputDirectoryKeepsOutputNames() {
        out = root.resolve("work/set/masks");
        assertWrote(segment(root.resolve("work/set")), 2);
        assertWrote(segment(root.resolve("work/set"), "--resume"), 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mask", "yolo", "voc", "csv"})
    void overwriteAfterWithdrawalEqualsFreshExport(String format) {
        export("--format", format);
        updateAnnotation(0, ImageAnnotation::reopen);
        assertWrote(export("--format", format, "--overwrite"), 1);
        Map<String, String> overwritten = TestFiles.hashFiles(out);
        out = root.resolve("fresh");
        export("--format", format);
        assertThat(overwritten).isEqualTo(TestFiles.hashFiles(out));

        updateAnnotation(1, ImageAnnotation::skip);
        assertRefused(export("--format", format, "--overwrite"), "no accepted masks");
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void overwriteRetainsChangedAndUnrecordedFiles() {
        export();
        updateAnnotation(0, ImageAnnotation::skip);
        TestFiles.write(out.resolve("0.png"), "edited");
        TestFiles.write(out.resolve("5.png"), "unrelated");
        assertThat(export("--overwrite").err()).last().asString().contains("not deleted", "0.png");
        assertThat(out.resolve("0.png")).hasContent("edited");
        assertThat(out.resolve("5.png")).hasContent("unrelated");
    }

    @Test
    void yoloListsUncheckedImagesIncludingThoseOfEarlierRun() {
        export("--format", "yolo");
        assertThat(out.resolve("unchecked.txt")).isEmptyFile();
        updateAnnotation(1, ImageAnnotation::reopen);
        export("--format", "yolo", "--all", "--overwrite");
        assertThat(out.resolve("unchecked.txt")).hasContent("./images/1.png");
        segment(images.resolve("0.png"), "--format", "yolo", "--overwrite");
        assertThat(out.resolve("unchecked.txt")).hasContent("./images/0.png\n./images/1.png");
    }

    @Test
    void csvHasByteOrderMarkOnlyWithNonAsciiText() throws IOException {
        export("--format", "csv", "--pixel-size", "2mm");
        assertThat(Files.readString(out.resolve("objects.csv"))).startsWith("image,");
        export("--format", "csv", "--pixel-size", "2µm", "--resume");
        for (String table : List.of("objects.csv", "images.csv"))
            assertThat(Files.readString(out.resolve(table)))
                    .startsWith("\uFEFFimage,")
                    .contains(",µm,");
    }
}
