package figment.studio.controller;

import figment.format.AmbiguousInputException;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.project.AnnotationStatus;
import figment.project.Project;
import java.util.stream.Collectors;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;

/** Maintains the annotation status and the read error of each image, from the events that controllers report. */
final class ImageStatusTracker {
    private final ObservableMap<NamedFile, AnnotationStatus> statuses = FXCollections.observableHashMap();
    private final ObservableMap<NamedFile, String> readErrors = FXCollections.observableHashMap();

    // Held in fields because the wrappers listen weakly, and would be garbage collected with their subscribers.
    private final ObservableMap<NamedFile, AnnotationStatus> readOnlyStatuses =
            FXCollections.unmodifiableObservableMap(statuses);
    private final ObservableMap<NamedFile, String> readOnlyReadErrors =
            FXCollections.unmodifiableObservableMap(readErrors);

    ObservableMap<NamedFile, AnnotationStatus> getStatuses() {
        return readOnlyStatuses;
    }

    ObservableMap<NamedFile, String> getReadErrors() {
        return readOnlyReadErrors;
    }

    AnnotationStatus getStatus(NamedFile entry) {
        return statuses.getOrDefault(entry, AnnotationStatus.PREDICTED);
    }

    boolean containsImage(NamedFile entry) {
        return statuses.containsKey(entry);
    }

    /** Whether the image is unfinished and has no read error. */
    boolean needsAnnotation(NamedFile entry) {
        return getStatus(entry).needsReview() && !readErrors.containsKey(entry);
    }

    void loadStatuses(Project project) {
        statuses.clear();
        statuses.putAll(project.images().list().stream()
                .collect(Collectors.toMap(entry -> entry, project.annotations()::getStatus)));
    }

    void clearStatuses() {
        statuses.clear();
    }

    void onAnnotationSaved(NamedFile entry, AnnotationStatus status) {
        statuses.put(entry, status);
    }

    void onReadSucceeded(NamedFile entry) {
        readErrors.remove(entry);
    }

    /** An image that only needs a page or channel selection is not recorded, because opening it prompts for one. */
    void onReadFailed(NamedFile entry, Throwable failure) {
        if (failure instanceof FileException && !(failure instanceof AmbiguousInputException))
            readErrors.put(entry, NotificationController.describeFailure(failure));
    }

    void clearReadErrors() {
        readErrors.clear();
    }
}
