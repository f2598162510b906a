package figment.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.Png;
import figment.format.TestFiles;
import figment.format.codec.MaskPngReader;
import figment.format.export.ExportFormat;
import figment.job.Job;
import figment.project.workflow.ExportBatch;
import figment.project.workflow.ExportRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Moved projects, missing and changed images, failing writes, and paths that lead outside the project. */
class ProjectFaultToleranceTest {
    private static final ImageAnnotation CHECKED =
            ImageAnnotation.blank(TestFiles.SIZE).check(TestFiles.createDiscMask(0));

    @TempDir
    Path root;

    private Path images;
    private Path directory;

    @BeforeEach
    void createProjectWithOneCheckedImage() {
        images = TestFiles.writeImages(root.resolve("home/discs"), 3);
        directory = root.resolve("home/project");
        try (Project project = Project.create(directory, images, "disc")) {
            project.annotations().save(project.images().list().getFirst(), CHECKED);
        }
    }

    private static void assertIntact(Project project) {
        assertThat(project.images().list())
                .hasSize(3)
                .allMatch(imageFile -> project.images().getFileStatus(imageFile) == ImageFileStatus.PRESENT);
        assertThat(project.annotations().read(project.images().list().getFirst()))
                .isEqualTo(CHECKED);
    }

    @Test
    void opensAfterMovingTogetherWithImages() throws IOException {
        Files.move(root.resolve("home"), root.resolve("another place"));
        assertIntact(Project.read(root.resolve("another place/project")));
    }

    @Test
    void matchesNamesAcrossUnicodeNormalizationForms() throws IOException {
        Files.move(images.resolve("0.png"), images.resolve("0\u00e9.png"));
        Files.move(directory.resolve("state/0.png.json"), directory.resolve("state/0e\u0301.png.json"));
        Files.move(directory.resolve("masks/0.png.png"), directory.resolve("masks/0e\u0301.png.png"));
        assertIntact(Project.read(directory));
    }

    @Test
    void missingImagesKeepAnnotationsAndAreRelinked() throws IOException {
        Files.move(images, root.resolve("moved"));
        try (Project project = Project.open(directory)) {
            assertThat(project.images().getFileStatus(project.images().list().getFirst()))
                    .isEqualTo(ImageFileStatus.MISSING);
            assertThat(project.getWarnings()).anyMatch(warning -> warning.startsWith("Missing 1 image (0.png)"));
            assertThat(project.images().relinkMissing(root, Job.serial())).isOne();
        }
        assertIntact(Project.read(directory));
    }

    @Test
    void changedImageIsExcludedFromTrainingAndExportButKeepsMask() {
        Disk.write(images.resolve("0.png"), Png.rgb(TestFiles.createDiscImage(5)));
        Project project = Project.read(directory);
        assertThat(project.examples()).isEmpty();
        assertThat(project.annotations().read(project.images().list().getFirst()))
                .isEqualTo(CHECKED);
        assertThat(export(project, ExportFormat.MASK, root.resolve("out")).failures())
                .singleElement()
                .asString()
                .contains("has changed");
    }

    @Test
    void readdedImageKeepsItsAnnotation() {
        try (Project project = Project.open(directory)) {
            assertThat(project.images().add(List.of(TestFiles.writeImages(root.resolve("more"), 1))))
                    .isOne();
            project.images()
                    .remove(List.of(
                            project.images().list().getFirst(),
                            project.images().list().getLast()));
            assertThat(TestFiles.getNames(project.images().list())).containsExactly("1.png", "2.png");
            project.images().add(List.of(images.resolve("0.png")));
        }
        assertIntact(Project.read(directory));
    }

    @Test
    @Timeout(120)
    void failedSaveIsReportedAndRetried() throws Exception {
        Path blockingFile = TestFiles.write(directory.resolve("strokes"), "a file where a directory is needed");
        ImageAnnotation painted =
                CHECKED.withEdit(TestFiles.createScribbles(0), List.of(), TestFiles.createDiscMask(1));
        CompletableFuture<FileException> failed = new CompletableFuture<>();
        CountDownLatch recovered = new CountDownLatch(1);
        try (Project project = Project.open(directory)) {
            project.addSaveListener(new SaveListener() {
                @Override
                public void onFailure(FileException failure) {
                    failed.complete(failure);
                }

                @Override
                public void onRecovery() {
                    recovered.countDown();
                }
            });
            NamedFile imageFile = project.images().list().getFirst();
            project.annotations().save(imageFile, painted);
            assertThat(failed.get()).hasMessageContaining("strokes");
            assertThat(project.annotations().read(imageFile)).isEqualTo(painted);
            assertThat(Project.read(directory).annotations().read(imageFile)).isEqualTo(CHECKED);
            Files.delete(blockingFile);
            recovered.await();
            assertThat(Project.read(directory).annotations().read(imageFile)).isEqualTo(painted);
        }
    }

    @Test
    void symlinksAndNamesCannotWriteOutsideProject() throws IOException {
        Path outside = Files.createDirectory(root.resolve("outside"));
        for (String name : List.of("drafts", "cache")) Files.createSymbolicLink(directory.resolve(name), outside);
        Project project = Project.open(directory);
        project.images().readThumbnail(project.images().list().getFirst());
        project.annotations().save(project.images().list().getFirst(), CHECKED.reopen());
        assertThatThrownBy(project::flush).hasMessageContaining("outside");
        project.abandon();
        assertThat(outside).isEmptyDirectory();

        TestFiles.write(directory.resolve("project.json"), """
                {"version": 1, "className": "a", "images": [{"path": "../discs", "name": "../../outside"}]}""");
        assertThatThrownBy(() -> Project.open(directory)).hasMessageContaining("must be a relative path");
    }

    @Test
    void outputsOverwriteNeitherImagesNorEachOther() throws IOException {
        Files.copy(images.resolve("0.png"), images.resolve("0.jpg"));
        try (Project project = Project.open(directory)) {
            project.annotations().save(project.images().list().getFirst(), CHECKED);
        }
        Project project = Project.read(directory);
        export(project, ExportFormat.MASK, root.resolve("out"));
        assertThat(TestFiles.hashFiles(root.resolve("out"))).containsOnlyKeys("0.jpg.png", "0.png.png");

        Files.delete(images.resolve("0.jpg"));
        try (Project reopened = Project.open(directory)) {
            reopened.images().remove(List.of(reopened.images().list().getFirst()));
        }
        Map<String, String> before = TestFiles.hashFiles(images);
        assertThat(export(Project.read(directory), ExportFormat.MASK, images).failures())
                .singleElement()
                .asString()
                .contains("never written to");
        assertThat(TestFiles.hashFiles(images)).isEqualTo(before);
    }

    @Test
    void outputDoesNotOverwriteRemovedImage() throws IOException {
        Files.copy(images.resolve("1.png"), images.resolve("1.jpg"));
        try (Project project = Project.open(directory)) {
            project.annotations().save(project.images().list().get(1), CHECKED);
            project.images().remove(List.of(project.images().list().get(2)));
        }
        Map<String, String> before = TestFiles.hashFiles(images);
        export(Project.read(directory), ExportFormat.MASK, images);
        assertThat(TestFiles.hashFiles(images)).containsAllEntriesOf(before);
    }

    @ParameterizedTest
    @EnumSource(names = {"MASK", "COCO", "VOC", "YOLO", "CSV"})
    void cancelledExportResumesToIdenticalFiles(ExportFormat format) {
        try (Project project = Project.open(directory)) {
            project.images().list().forEach(imageFile -> project.annotations().save(imageFile, CHECKED));
        }
        Project project = Project.read(directory);
        ExportBatch batch = project.exports().createBatch(ExportScope.ACCEPTED, Job.serial());
        Job cancelledJob = Job.serial();
        assertThatThrownBy(() -> new ExportRunner(format, root.resolve("resumed"))
                        .run(batch, _ -> cancelledJob.cancel(), _ -> {}, cancelledJob))
                .isInstanceOf(CancellationException.class);
        assertThat(new ExportRunner(format, root.resolve("resumed"), ExportRunner.OverwritePolicy.RESUME)
                        .run(batch, Job.serial()))
                .isEqualTo(new ExportRunner.Report(2, 0, 1, 0, ExportRunner.Cleanup.NONE, List.of()));
        export(project, format, root.resolve("whole"));
        assertThat(TestFiles.hashFiles(root.resolve("resumed"))).isEqualTo(TestFiles.hashFiles(root.resolve("whole")));
    }

    @Test
    void exportInsideImageDirectoryAddsNoImages() throws IOException {
        export(Project.read(directory), ExportFormat.OVERLAY, Files.createDirectory(images.resolve("results")));
        assertIntact(Project.read(directory));
    }

    @Test
    void exportUsesImageSizeWhenMetadataDiffers() throws IOException {
        Path metadataFile = directory.resolve("state/0.png.json");
        Files.writeString(metadataFile, Files.readString(metadataFile).replace("\"width\": 64", "\"width\": 128"));
        export(Project.read(directory), ExportFormat.MASK, root.resolve("out"));
        assertThat(MaskPngReader.readMask(root.resolve("out/0.png"))).isEqualTo(TestFiles.createDiscMask(0));
    }

    @Test
    void saveAsKeepsAnnotationsThatFailedToSave() {
        TestFiles.write(directory.resolve("drafts"), "a file where a directory is needed");
        try (Project project = Project.open(directory)) {
            project.annotations().save(project.images().list().getLast(), CHECKED.reopen());
            assertThatThrownBy(project::flush).isInstanceOf(FileException.class);
            project.saveAs(root.resolve("elsewhere"));
        }
        Project moved = Project.read(root.resolve("elsewhere"));
        assertIntact(moved);
        assertThat(moved.annotations().read(moved.images().list().getLast())).isEqualTo(CHECKED.reopen());
    }

    private static ExportRunner.Report export(Project project, ExportFormat format, Path outputDirectory) {
        return new ExportRunner(format, outputDirectory, ExportRunner.OverwritePolicy.REPLACE)
                .run(project.exports().createBatch(ExportScope.ACCEPTED, Job.serial()), Job.serial());
    }
}
