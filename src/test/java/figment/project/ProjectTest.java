package figment.project;

import static figment.format.TestFiles.SIZE;
import static figment.format.TestFiles.createDiscMask;
import static figment.format.TestFiles.createScribbles;
import static figment.format.TestFiles.getNames;
import static figment.format.TestFiles.hashFiles;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.engine.Model;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.TestFiles;
import figment.format.codec.MaskPngReader;
import figment.format.dataset.DirectoryListing;
import figment.format.export.ExportFormat;
import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.PatchConstraint;
import figment.image.Photo;
import figment.image.Trimap;
import figment.job.Job;
import figment.project.workflow.ExportBatch;
import figment.project.workflow.ExportRunner;
import figment.studio.DiscFixture;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectTest {
    private static final PatchConstraint PIN =
            new PatchConstraint(new BoundingBox(3, 4, 9, 9), new Patch(2, 1, new float[] {0, 1, 0.3f, 1}));

    @TempDir
    Path root;

    private Path images;
    private Path directory;

    @BeforeEach
    void writeImages() {
        images = TestFiles.writeImages(root.resolve("discs"), 3);
        directory = root.resolve("discs-figment");
    }

    private static ImageAnnotation createCheckedAnnotation(int number) {
        return ImageAnnotation.blank(SIZE).check(createDiscMask(number));
    }

    private void checkTwoImages() {
        try (Project project = Project.open(images)) {
            project.setOptions(project.options()
                    .withMethod(DiscFixture.SHOTTON_METHOD)
                    .withSettings(DiscFixture.SHOTTON_SETTINGS));
            for (int i = 0; i < 2; i++)
                project.annotations().save(project.images().list().get(i), createCheckedAnnotation(i));
        }
    }

    @Test
    void imageDirectoryGetsProjectOnFirstEdit() {
        try (Project project = Project.open(images)) {
            assertThat(getNames(project.images().list())).containsExactly("0.png", "1.png", "2.png");
            project.images().readThumbnail(project.images().list().getFirst());
            project.model(Job.serial());
        }
        assertThat(directory).doesNotExist();
        checkTwoImages();
        assertThat(hashFiles(directory))
                .containsOnlyKeys(
                        ".gitignore",
                        "project.json",
                        "masks/0.png.png",
                        "masks/1.png.png",
                        "state/0.png.json",
                        "state/1.png.json");
        try (Project project = Project.open(images)) {
            assertThat(project.annotations().countExamples()).isEqualTo(2);
        }
    }

    @Test
    void singleImageOpensAsProject() {
        try (Project project = Project.open(images.resolve("1.png"))) {
            assertThat(getNames(project.images().list())).containsExactly("1.png");
            project.annotations().save(project.images().list().getFirst(), createCheckedAnnotation(1));
        }
        try (Project project = Project.open(images.resolve("1.png"))) {
            assertThat(project.annotations().getStatus(project.images().list().getFirst()))
                    .isEqualTo(AnnotationStatus.CHECKED);
        }
        assertThat(getNames(Project.read(images.resolve("1-figment")).images().list()))
                .containsExactly("1.png");
    }

    @Test
    void draftRoundTripsAndKeepsAcceptedMaskUntilAccepted() {
        ImageAnnotation painted =
                createCheckedAnnotation(0).withEdit(createScribbles(0), List.of(PIN), createDiscMask(2));
        try (Project project = Project.open(images)) {
            project.annotations().save(project.images().list().getFirst(), createCheckedAnnotation(0));
            project.flush();
            project.annotations().save(project.images().list().getFirst(), painted);
        }
        assertThat(MaskPngReader.readMask(directory.resolve("masks/0.png.png"))).isEqualTo(createDiscMask(0));
        try (Project project = Project.open(directory)) {
            NamedFile imageFile = project.images().list().getFirst();
            assertThat(project.annotations().read(imageFile)).isEqualTo(painted);
            assertThat(project.examples().getFirst().mask()).isEqualTo(createDiscMask(0));
            project.annotations().save(imageFile, painted.check(createDiscMask(2)));
        }
        assertThat(MaskPngReader.readMask(directory.resolve("masks/0.png.png"))).isEqualTo(createDiscMask(2));
        assertThat(directory.resolve("drafts")).isEmptyDirectory();
    }

    @Test
    void onlyCheckedAndImportedMasksAreExamples() {
        try (Project project = Project.open(images)) {
            NamedFile imageFile = project.images().list().getFirst();
            Map<ImageAnnotation, Integer> expectedCounts = Map.of(
                    createCheckedAnnotation(0), 1,
                    ImageAnnotation.blank(SIZE).withImportedMask(createDiscMask(0)), 1,
                    ImageAnnotation.blank(SIZE).checkAsEmpty(), 1,
                    createCheckedAnnotation(1).skip().reopen(), 1,
                    ImageAnnotation.blank(SIZE).accept(createDiscMask(0), AnnotationStatus.BULK), 0,
                    createCheckedAnnotation(0).skip(), 0,
                    createCheckedAnnotation(0).reopen(), 0);
            expectedCounts.forEach((annotation, count) -> {
                project.annotations().save(imageFile, annotation);
                assertThat(project.examples()).hasSize(count);
                project.flush();
                assertThat(project.annotations().countExamples()).isEqualTo(count);
            });
        }
    }

    @Test
    void modelIsCachedAndCorruptCacheIsRebuilt() {
        checkTwoImages();
        Project project = Project.read(directory);
        Model model = project.model(Job.parallel());
        assertThat(model.exampleCount()).isEqualTo(2);
        assertThat(project.model(Job.serial())).isSameAs(model);

        Job failingJob = Job.serial().reportingTo((activity, _) -> {
            throw new AssertionError(activity);
        });
        NamedFile third = project.images().list().get(2);
        Model reread = Project.read(directory).model(failingJob);
        Photo image = project.images().read(third);
        Trimap strokes = TestFiles.createScribbles(2);
        assertThat(reread.prepare(image, Job.serial())
                        .segment(strokes, List.of(), Job.serial())
                        .mask())
                .isEqualTo(model.prepare(image, Job.serial())
                        .segment(strokes, List.of(), Job.serial())
                        .mask());

        Path cached = DirectoryListing.of(directory.resolve("cache/models"))
                .files()
                .getFirst()
                .file();
        String hash = Disk.computeHash(cached);
        TestFiles.write(cached, "not a model file");
        Project.read(directory).model(Job.parallel());
        assertThat(Disk.computeHash(cached)).isEqualTo(hash);
    }

    @Test
    void exportWritesAcceptedMasksUnchangedAndCountsTheRest() {
        checkTwoImages();
        Path outputDirectory = root.resolve("out");
        ExportBatch batch = Project.read(directory).exports().createBatch(ExportScope.ACCEPTED, Job.serial());
        assertThat(new ExportRunner(ExportFormat.MASK, outputDirectory).run(batch, Job.parallel()))
                .isEqualTo(new ExportRunner.Report(2, 0, 0, 1, ExportRunner.Cleanup.NONE, List.of()));
        assertThat(hashFiles(outputDirectory)).containsOnlyKeys("0.png", "1.png");
        assertThat(MaskPngReader.readMask(outputDirectory.resolve("1.png"))).isEqualTo(createDiscMask(1));
    }

    @Test
    void secondWriterIsRefusedButReaderIsAllowed() {
        checkTwoImages();
        try (Project _ = Project.open(directory)) {
            assertThatThrownBy(() -> Project.open(images)).hasMessageContaining("is open in another Figment");
            assertThat(Project.read(directory).annotations().countExamples()).isEqualTo(2);
        }
        Project.open(directory).close();
    }

    @Test
    void corruptOrNewerManifestIsReportedAndUnchanged() throws IOException {
        checkTwoImages();
        Map.of(
                        "{\"version\": 1, \"className\": ",
                        "is corrupt at line 1",
                        "{\"version\": 2, \"images\": 7}",
                        "later version",
                        "{\"version\": 1}",
                        "'className' is missing")
                .forEach((text, cause) -> {
                    TestFiles.write(directory.resolve("project.json"), text);
                    Map<String, String> before = hashFiles(root);
                    for (Path path : List.of(directory, images)) {
                        assertThatThrownBy(() -> Project.open(path))
                                .isInstanceOf(FileException.class)
                                .hasMessageContainingAll("project.json", cause);
                    }
                    assertThat(hashFiles(root)).isEqualTo(before);
                });
    }

    @Test
    void readsManifestWithByteOrderMarkAndCrLf() throws IOException {
        try (Project project = Project.create(directory, images, "Pferd ü")) {
            project.annotations().save(project.images().list().getFirst(), createCheckedAnnotation(0));
        }
        String manifest = Files.readString(directory.resolve("project.json"));
        for (var charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            Files.writeString(directory.resolve("project.json"), "\uFEFF" + manifest.replace("\n", "\r\n"), charset);
            assertThat(Project.read(directory).options().className()).isEqualTo("Pferd ü");
        }
    }

    @Test
    void frozenModelIgnoresNewExamples() {
        checkTwoImages();
        try (Project project = Project.open(directory)) {
            project.models().freeze(Optional.of(project.model(Job.parallel())));
            project.annotations().save(project.images().list().get(2), createCheckedAnnotation(2));
            assertThat(project.model(Job.parallel()).exampleCount()).isEqualTo(2);
            project.models().freeze(Optional.empty());
            assertThat(project.model(Job.parallel()).exampleCount()).isEqualTo(3);
        }
    }
}
