package figment.project;

import static figment.project.FieldFixture.SIZE;
import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.Method;
import figment.engine.Model;
import figment.format.NamedExample;
import figment.format.TestFiles;
import figment.image.BoundingBox;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.SpanRegion;
import figment.image.Trimap;
import figment.job.Job;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainingSetSelectorTest {
    private static final Trimap STROKES = FieldFixture.createStrokes();

    @TempDir
    Path directory;

    private Project project;

    @BeforeEach
    void createProject() {
        project = Project.create(directory.resolve("project"), FieldFixture.writeImages(directory), "plant");
    }

    @AfterEach
    void closeProject() {
        project.close();
    }

    private void saveAnnotation(int index, ImageAnnotation annotation) {
        project.annotations().save(project.images().list().get(index), annotation);
    }

    private static ImageAnnotation createDraft(Trimap strokes) {
        return ImageAnnotation.blank(SIZE).withEdit(strokes, List.of(), Mask.full(SIZE));
    }

    private List<NamedExample> selectExamples() {
        return project.models().selectExamples(project.options(), Job.serial());
    }

    @Test
    void selectsPaintedPixelsAndNeverTheDraft() {
        saveAnnotation(0, createDraft(STROKES));
        saveAnnotation(1, createDraft(STROKES).skip());

        assertThat(selectExamples()).singleElement().satisfies(example -> {
            assertThat(example.strokes()).contains(STROKES);
            assertThat(example.mask().isObject(14, 14)).isTrue();
            assertThat(example.mask().isObject(78, 78)).isFalse();
        });
        assertThat(project.examples()).isEmpty();
    }

    @Test
    void scopeOverridesDetectionAndIsStored() {
        saveAnnotation(0, createDraft(STROKES));
        assertThat(project.directory().resolve("project.json")).content().doesNotContain("strokeScope");
        project.setOptions(project.options().withStrokeScope(StrokeScope.PAINTED_OBJECT));
        assertThat(selectExamples()).isEmpty();

        saveAnnotation(0, createDraft(Trimap.blank(SIZE).painted(Capsule.disc(14, 14, 3), Label.OBJECT)));
        project.setOptions(project.options().withStrokeScope(StrokeScope.AUTOMATIC));
        assertThat(selectExamples()).isEmpty();
        project.setOptions(project.options().withStrokeScope(StrokeScope.SIMILAR_OBJECTS));
        assertThat(selectExamples()).hasSize(1);

        project.flush();
        assertThat(Project.read(project.directory()).options().strokeScope()).isEqualTo(StrokeScope.SIMILAR_OBJECTS);
    }

    @Test
    void pixelsOutsideBoxAreUnlabeled() {
        saveAnnotation(0, createDraft(STROKES.painted(SpanRegion.of(new BoundingBox(64, 64, 64, 32)), Label.OUTSIDE)));
        assertThat(selectExamples()).isEmpty();

        project.setOptions(project.options().withStrokeScope(StrokeScope.SIMILAR_OBJECTS));
        assertThat(selectExamples().getFirst().strokes()).contains(STROKES);
    }

    @Test
    void strokesJoinThinMasksButNotCompactOnes() {
        saveAnnotation(0, createDraft(STROKES));
        saveAnnotation(1, ImageAnnotation.blank(SIZE).check(FieldFixture.createMask(1)));
        assertThat(selectExamples()).extracting(NamedExample::isSparse).containsExactly(false);

        saveAnnotation(
                1, createDraft(STROKES).check(Mask.where(TestFiles.createPlane(SIZE, (x, y) -> x == y ? 255 : 0))));
        assertThat(selectExamples()).extracting(NamedExample::isSparse).containsExactly(false, true);

        project.setOptions(project.options().withMethod(Method.SHOTTON_2004));
        assertThat(selectExamples()).extracting(NamedExample::isSparse).containsExactly(false);
    }

    @Test
    void modelIsOutdatedByStrokesButNotByDraftOrSave() {
        // Without background strokes, training fails at once.
        Trimap objectStrokes = Trimap.blank(SIZE).painted(Capsule.disc(14, 14, 3), Label.OBJECT);
        project.setOptions(project.options().withStrokeScope(StrokeScope.SIMILAR_OBJECTS));
        saveAnnotation(0, createDraft(objectStrokes));
        Model model = project.model(Job.serial());

        saveAnnotation(0, createDraft(objectStrokes).withImportedDraft(Mask.empty(SIZE)));
        project.flush();
        assertThat(project.models().haveTrainingStrokesChanged(Job.serial())).isFalse();
        assertThat(project.model(Job.serial())).isSameAs(model);

        saveAnnotation(0, createDraft(objectStrokes.painted(Capsule.disc(46, 14, 3), Label.OBJECT)));
        assertThat(project.models().haveTrainingStrokesChanged(Job.serial())).isTrue();
        assertThat(project.model(Job.serial())).isNotSameAs(model);
    }
}
