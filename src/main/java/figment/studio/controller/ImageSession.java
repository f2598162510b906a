package figment.studio.controller;

import figment.engine.Model;
import figment.engine.Segmenter;
import figment.format.NamedFile;
import figment.image.Photo;
import figment.project.ImageAnnotation;
import figment.project.Project;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/** The image, undo history, model and segmenter in use from opening an image until leaving it. */
final class ImageSession {
    private final Project project;
    private final NamedFile entry;
    private final Photo image;
    private final UndoHistory history;
    private final Map<UndoState, EditBaseline> baselines = new WeakHashMap<>();
    private Optional<Model> model = Optional.empty();
    private Optional<Segmenter> segmenter = Optional.empty();
    private boolean modelLocked;

    ImageSession(Project project, NamedFile entry, Photo image, UndoHistory history) {
        this.project = project;
        this.entry = entry;
        this.image = image;
        this.history = history;
    }

    Project getProject() {
        return project;
    }

    NamedFile getEntry() {
        return entry;
    }

    Photo getImage() {
        return image;
    }

    UndoHistory getHistory() {
        return history;
    }

    UndoState getCurrentState() {
        return history.getCurrentState();
    }

    /** Returns the annotation of the current undo entry. */
    ImageAnnotation getAnnotation() {
        return getCurrentState().getAnnotation();
    }

    /** An undo entry created under another model becomes its own baseline, which preserves its mask. */
    EditBaseline getBaseline() {
        return baselines.computeIfAbsent(getCurrentState(), state -> new EditBaseline(state.getAnnotation()));
    }

    /** Whether the mask is an unaccepted prediction for the current strokes, and not a local edit of a stored mask. */
    boolean isDraftPredicted() {
        ImageAnnotation annotation = getAnnotation();
        return annotation.status().needsReview()
                && annotation.accepted().isEmpty()
                && !getBaseline().hasMask();
    }

    void pushState(UndoState state, EditBaseline baseline) {
        history.pushState(state);
        baselines.put(state, baseline);
    }

    /** Returns the model that segments this image. Empty until the project's first model is available. */
    Optional<Model> findModel() {
        return model;
    }

    boolean hasTrainedModel() {
        return model.filter(current -> current.exampleCount() > 0).isPresent();
    }

    /** Sets the model, and invalidates the segmenter and the baselines of the previous one. */
    void setModel(Optional<Model> newModel) {
        model = newModel;
        segmenter = Optional.empty();
        baselines.clear();
    }

    /** Returns the segmenter. Empty until the model has prepared the image. */
    Optional<Segmenter> findSegmenter() {
        return segmenter;
    }

    void setSegmenter(Segmenter preparedSegmenter) {
        segmenter = Optional.of(preparedSegmenter);
    }

    /** Whether the user has started to edit. A newly trained model then applies only on request. */
    boolean isModelLocked() {
        return modelLocked;
    }

    void lockModel() {
        modelLocked = true;
    }

    void unlockModel() {
        modelLocked = false;
    }
}
