package figment.studio.controller;

import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.Model;
import figment.image.Agreement;
import figment.image.BoundingBox;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.ops.RunLengthRegion;
import figment.project.FieldFixture;
import figment.project.StrokeScope;
import figment.studio.DiscFixture;
import figment.studio.model.DisplayedSegmentation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StrokeTrainingControllerTest {
    /** The five painted discs alone score at most 5/12. */
    private static final double MIN_IOU = 0.6;

    @TempDir
    Path directory;

    private static void paintStrokes(ControllerFixture fixture, List<Capsule> strokes, Label label) {
        for (Capsule stroke : strokes) {
            fixture.getControllers().editController().extendStroke(stroke, label);
            fixture.getControllers().editController().finishStroke();
            fixture.runUntilIdle();
        }
    }

    private static List<Boolean> recordTrainingStates(ControllerFixture fixture) {
        List<Boolean> states = new ArrayList<>();
        fixture.getControllers().trainingController().busyProperty().subscribe((_, busy) -> states.add(busy));
        return states;
    }

    /** One scenario, because it trains a network. */
    @Test
    void strokesOnFiveObjectsFindTheOthersInEveryCompatibleImage() {
        Path images = FieldFixture.writeImages(directory);
        // 1.png stays 8-bit RGB, which a model of 16-bit samples cannot read.
        for (int index : new int[] {0, 2}) FieldFixture.write16BitImage(images.resolve(index + ".png"), index);
        try (ControllerFixture fixture = ControllerFixture.open(images)) {
            paintStrokes(fixture, FieldFixture.listObjectStrokes(), Label.OBJECT);
            paintStrokes(fixture, FieldFixture.listBackgroundStrokes(), Label.BACKGROUND);
            Mask maskBeforeTraining = fixture.getMask();
            assertThat(fixture.getTrainingExampleCount()).isZero();

            fixture.expireDebounceTimers();

            assertThat(fixture.getTrainingExampleCount()).isEqualTo(1);
            assertThat(Agreement.computeIou(fixture.getSavedMask(0), FieldFixture.createMask(0)))
                    .isGreaterThan(MIN_IOU);
            assertThat(fixture.getModel().getReadErrors().get(fixture.getEntry(1)))
                    .contains("1.png: cannot be segmented");
            Mask prediction = AbstractPredictionTest.getPrediction(fixture, 2).mask();
            assertThat(Agreement.computeIou(prediction, FieldFixture.createMask(2)))
                    .isGreaterThan(MIN_IOU);
            assertThat(fixture.getNotificationTexts()).anyMatch(text -> text.contains("several objects"));
            assertThat(DisplayedSegmentation.describeMissingCells(Optional.of(fixture.getFinalResult())))
                    .contains("network");

            List<Boolean> trainingStates = recordTrainingStates(fixture);
            fixture.getControllers().undoController().undo();
            fixture.runUntilIdle();
            fixture.expireDebounceTimers();
            assertThat(fixture.getMask()).isEqualTo(maskBeforeTraining);
            assertThat(trainingStates).isEmpty();
            fixture.getControllers().undoController().redo();
            fixture.runUntilIdle();

            fixture.getControllers().trainingController().setStrokeScope(StrokeScope.PAINTED_OBJECT);
            fixture.runUntilIdle();
            assertThat(fixture.getTrainingExampleCount()).isZero();
            assertThat(fixture.getMask()).isEqualTo(maskBeforeTraining);
        }
    }

    @Test
    void severalStrokesOnOneObjectDoNotTrain() {
        try (ControllerFixture fixture = ControllerFixture.open(DiscFixture.writeImages(directory))) {
            List<Boolean> trainingStates = recordTrainingStates(fixture);
            BoundingBox disc = RunLengthRegion.of(DiscFixture.createMask(0)).bounds();
            for (int offset : new int[] {12, 30, 48})
                paintStrokes(fixture, List.of(Capsule.disc(disc.x() + offset, disc.y() + 30, 3)), Label.OBJECT);
            paintStrokes(fixture, List.of(new Capsule(4, 4, 150, 4, 3)), Label.BACKGROUND);

            fixture.expireDebounceTimers();

            assertThat(trainingStates).isEmpty();
            assertThat(fixture.getNotificationTexts()).noneMatch(text -> text.contains("strokes"));
        }
    }

    @Test
    void strokesDoNotRetrainTheTreePipeline() {
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 1))) {
            Optional<Model> model = fixture.getModel().modelProperty().getValue();
            List<Boolean> trainingStates = recordTrainingStates(fixture);
            paintStrokes(fixture, FieldFixture.listObjectStrokes(), Label.OBJECT);

            fixture.expireDebounceTimers();
            assertThat(trainingStates).isEmpty();

            fixture.getControllers().trainingController().requestTraining();
            fixture.runUntilIdle();
            assertThat(fixture.getModel().modelProperty().getValue().orElseThrow())
                    .isSameAs(model.orElseThrow());
        }
    }

    @Test
    void objectStrokesAloneAskForBackgroundStrokes() {
        try (ControllerFixture fixture = ControllerFixture.open(FieldFixture.writeImages(directory))) {
            paintStrokes(fixture, FieldFixture.listObjectStrokes(), Label.OBJECT);

            fixture.expireDebounceTimers();

            assertThat(fixture.getTrainingExampleCount()).isZero();
            assertThat(fixture.getNotificationTexts()).anyMatch(text -> text.contains("needs background strokes"));
        }
    }
}
