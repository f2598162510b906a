package figment.studio.controller;

import figment.engine.Segmentation;
import figment.engine.mrf.BeliefPropagationConfig;
import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import figment.image.Agreement;
import figment.studio.model.DisplayedSegmentation;
import figment.studio.model.IterationSnapshot;
import figment.studio.model.RecordedInference;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/**
 * Reruns belief propagation for the final result while a viewer is open, recording every iteration, and previews the
 * selected iteration. Previews are never saved.
 */
public final class IterationPlaybackController {
    private final EditorState editorState;
    private final TrainingState trainingState;
    private final SegmentationController segmentationController;
    private final TrainingController trainingController;
    private final SerialTaskQueue recordingQueue;
    private final SerialTaskQueue previewQueue;
    private final SerialTaskQueue scoringQueue;
    private final ObjectProperty<Optional<IterationSnapshot>> snapshot = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<BeliefPropagationConfig>> trialParameters =
            new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<RecordedInference>> recordingBeforeConstraint =
            new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<List<Double>> iouByIteration = new SimpleObjectProperty<>(List.of());
    private final BooleanProperty playing = new SimpleBooleanProperty();
    private final BooleanProperty replayAfterStroke = new SimpleBooleanProperty();
    private boolean viewerOpen;
    private boolean playWhenReady;
    private boolean constraintChanged;

    IterationPlaybackController(
            EditorState editorState,
            ProjectState projectState,
            TrainingState trainingState,
            SegmentationController segmentationController,
            TrainingController trainingController,
            TaskScheduler scheduler) {
        this.editorState = editorState;
        this.trainingState = trainingState;
        this.segmentationController = segmentationController;
        this.trainingController = trainingController;
        recordingQueue = scheduler.createInteractiveQueue();
        previewQueue = scheduler.createInteractiveQueue();
        scoringQueue = scheduler.createBackgroundQueue();
        editorState.finalResultProperty().subscribe((_, _) -> onResultChanged());
        projectState.projectProperty().subscribe((_, _) -> trialParameters.set(Optional.empty()));
        editorState.strokeActiveProperty().subscribe((_, active) -> {
            if (active) onStrokeStarted();
        });
    }

    /** The displayed iteration. Empty while no viewer is open or the result has no grid cells. */
    public ObservableValue<Optional<IterationSnapshot>> snapshotProperty() {
        return snapshot;
    }

    /** Temporary belief propagation parameters that override the project's in the viewer. */
    public ObservableValue<Optional<BeliefPropagationConfig>> trialParametersProperty() {
        return trialParameters;
    }

    /** While the effect of a constraint change is played, the recording from before the change. */
    public ObservableValue<Optional<RecordedInference>> recordingBeforeConstraintProperty() {
        return recordingBeforeConstraint;
    }

    /** The IoU of each iteration with the accepted mask, if there is one. Computed after the recording. */
    public ObservableValue<List<Double>> iouByIterationProperty() {
        return iouByIteration;
    }

    public ObservableValue<Boolean> playingProperty() {
        return playing;
    }

    /** Whether playback starts automatically after each stroke. */
    public BooleanProperty replayAfterStrokeProperty() {
        return replayAfterStroke;
    }

    /** Enables or disables recording. Iterations are retained only while a viewer is open. */
    public void setViewerOpen(boolean open) {
        if (viewerOpen == open) return;
        viewerOpen = open;
        if (!open) showFinalResult();
        restartRecording();
    }

    /** Ends playback, discards the trial parameters and displays the final result. */
    public void showFinalResult() {
        playWhenReady = false;
        recordingBeforeConstraint.set(Optional.empty());
        seekIteration(Integer.MAX_VALUE);
        if (trialParameters.get().isPresent()) discardTrialParameters();
    }

    public void seekIteration(int iteration) {
        playing.set(false);
        snapshot.get().ifPresent(current -> showSnapshot(current.recording().getSnapshot(iteration)));
    }

    public void stepIterations(int iterationDelta) {
        snapshot.get().ifPresent(current -> seekIteration(current.iteration() + iterationDelta));
    }

    /** Pauses or resumes playback. At the last iteration, restarts from iteration 0. */
    public void togglePlayback() {
        if (snapshot.get().isEmpty()) {
            playWhenReady = recordingQueue.busyProperty().get();
            return;
        }
        IterationSnapshot current = snapshot.get().get();
        playing.set(!playing.get() && current.recording().getLastIteration() > 0);
        if (playing.get() && current.isLast()) showSnapshot(current.recording().getSnapshot(0));
    }

    /** Advances by one iteration while playing. Called by the playback timer. */
    public void advancePlayback() {
        snapshot.get().filter(_ -> playing.get()).ifPresent(current -> {
            IterationSnapshot next = current.recording().getSnapshot(current.iteration() + 1);
            playing.set(!next.isLast());
            showSnapshot(next);
        });
    }

    /** Reruns belief propagation with other parameters, for preview only. */
    public void setTrialParameters(BeliefPropagationConfig propagation) {
        trialParameters.set(Optional.of(propagation).filter(parameters -> !matchesResultParameters(parameters)));
        recordingBeforeConstraint.set(Optional.empty());
        requestRecording();
    }

    public void discardTrialParameters() {
        trialParameters.set(Optional.empty());
        restartRecording();
    }

    /** Stores the trial parameters in the project's settings. */
    public void applyTrialParameters() {
        trialParameters
                .get()
                .ifPresent(parameters -> trainingState
                        .optionsProperty()
                        .getValue()
                        .ifPresent(options -> {
                            Settings trialSettings = parameters.applyTo(Settings.DEFAULT);
                            Settings settings = options.settings();
                            // A method may declare these settings with its own defaults, so they are matched by key.
                            for (Setting<?> genericSetting : BeliefPropagationConfig.SETTINGS) {
                                for (Setting<?> methodSetting : options.method().settings()) {
                                    if (methodSetting.key().equals(genericSetting.key()))
                                        settings = settings.withText(
                                                methodSetting, Setting.formatValue(trialSettings.get(genericSetting)));
                                }
                            }
                            trainingController.configureMethod(options.method(), settings);
                        }));
    }

    /** Plays the next result automatically and compares it with the current one, to show how the change propagates. */
    void expectConstraintChange() {
        constraintChanged = true;
    }

    private void onStrokeStarted() {
        playing.set(false);
        previewQueue.cancel();
        recordingBeforeConstraint.set(Optional.empty());
        snapshot.set(snapshot.get().map(current -> current.recording().getLastSnapshot()));
        playWhenReady = replayAfterStroke.get();
    }

    private void onResultChanged() {
        boolean hasCells = findViewedSegmentation().isPresent();
        recordingBeforeConstraint.set(
                snapshot.get().map(IterationSnapshot::recording).filter(_ -> constraintChanged && hasCells));
        playWhenReady = hasCells && (playWhenReady || constraintChanged);
        constraintChanged = false;
        if (trialParameters.get().filter(this::matchesResultParameters).isPresent())
            trialParameters.set(Optional.empty());
        restartRecording();
    }

    private boolean matchesResultParameters(BeliefPropagationConfig parameters) {
        return findViewedSegmentation()
                .flatMap(Segmentation::cells)
                .filter(cells -> cells.config().equals(parameters))
                .isPresent();
    }

    private Optional<Segmentation> findViewedSegmentation() {
        return editorState
                .findFinalResult()
                .flatMap(DisplayedSegmentation::segmentation)
                .filter(segmentation -> viewerOpen && segmentation.cells().isPresent());
    }

    private void restartRecording() {
        recordingQueue.cancel();
        previewQueue.cancel();
        scoringQueue.cancel();
        playing.set(false);
        if (findViewedSegmentation().isPresent()) {
            requestRecording();
            return;
        }
        if (snapshot.get().isPresent() && !editorState.isStrokeActive()) segmentationController.endPreview();
        snapshot.set(Optional.empty());
        iouByIteration.set(List.of());
    }

    private void requestRecording() {
        findViewedSegmentation().ifPresent(segmentation -> {
            BeliefPropagationConfig parameters = trialParameters
                    .get()
                    .orElse(segmentation.cells().orElseThrow().config());
            recordingQueue.replacePending(
                    job -> new RecordedInference(segmentation, parameters, job), this::onRecordingReady);
        });
    }

    private void onRecordingReady(RecordedInference recording) {
        boolean play = playWhenReady && !editorState.isStrokeActive();
        if (play) playWhenReady = false;
        iouByIteration.set(List.of());
        showSnapshot(play ? recording.getSnapshot(0) : recording.getLastSnapshot());
        playing.set(play && recording.getLastIteration() > 0);
        scoringQueue.cancel();
        editorState
                .acceptedMaskProperty()
                .getValue()
                .ifPresent(acceptedMask -> scoringQueue.submit(
                        job -> job.map(
                                recording.getIterations().size(),
                                iteration -> Agreement.computeIou(
                                        recording
                                                .getSnapshot(iteration)
                                                .computeSegmentation(job)
                                                .mask(),
                                        acceptedMask)),
                        iouByIteration::set));
    }

    private void showSnapshot(IterationSnapshot next) {
        snapshot.set(Optional.of(next));
        boolean upToDate =
                findViewedSegmentation().equals(Optional.of(next.recording().segmentation()));
        if (editorState.isStrokeActive() || !upToDate) return;
        if (next.isFinal()) {
            previewQueue.cancel();
            segmentationController.endPreview();
        } else {
            previewQueue.replacePending(next::computeSegmentation, segmentationController::showPreview);
        }
    }
}
