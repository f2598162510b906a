package figment.studio.controller;

import figment.format.NamedFile;
import figment.image.BoundingBox;
import figment.studio.model.ImageListQuery;
import figment.studio.model.OpenImage;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The image list and the content of the main pane. Written only by {@link NavigationController}. */
final class NavigationState {
    private final ObjectProperty<ImageListQuery> query = new SimpleObjectProperty<>(ImageListQuery.ALL);
    private final ObjectProperty<List<NamedFile>> listedEntries = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<Optional<NamedFile>> selectedEntry = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<OpenImage>> image = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<BoundingBox>> focusRegion = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Boolean> bulkReviewOpen = new SimpleObjectProperty<>(false);
    private Optional<ImageSession> session = Optional.empty();

    ObservableValue<ImageListQuery> queryProperty() {
        return query;
    }

    ObservableValue<List<NamedFile>> listedEntriesProperty() {
        return listedEntries;
    }

    ObservableValue<Optional<NamedFile>> selectedEntryProperty() {
        return selectedEntry;
    }

    ObservableValue<Optional<OpenImage>> imageProperty() {
        return image;
    }

    ObservableValue<Optional<BoundingBox>> focusRegionProperty() {
        return focusRegion;
    }

    ObservableValue<Boolean> bulkReviewOpenProperty() {
        return bulkReviewOpen;
    }

    ImageListQuery getQuery() {
        return query.get();
    }

    List<NamedFile> getListedEntries() {
        return listedEntries.get();
    }

    Optional<NamedFile> findSelectedEntry() {
        return selectedEntry.get();
    }

    boolean isBulkReviewOpen() {
        return bulkReviewOpen.get();
    }

    /** Returns the open image's session. Empty while the next image loads, although the previous one is displayed. */
    Optional<ImageSession> findSession() {
        return session;
    }

    void setQuery(ImageListQuery newQuery) {
        query.set(newQuery);
    }

    void setListedEntries(List<NamedFile> entries) {
        listedEntries.set(entries);
    }

    void setSelectedEntry(Optional<NamedFile> entry) {
        selectedEntry.set(entry);
    }

    /** Sets the region first, because listeners of the image read it. */
    void setImage(Optional<OpenImage> newImage, Optional<BoundingBox> newFocusRegion) {
        focusRegion.set(newFocusRegion);
        image.set(newImage);
    }

    void setBulkReviewOpen(boolean open) {
        bulkReviewOpen.set(open);
    }

    void setSession(Optional<ImageSession> newSession) {
        session = newSession;
    }
}
