package figment.studio.controller;

import figment.format.NamedFile;
import figment.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The open project. Written only by {@link ProjectController}. */
final class ProjectState {
    private final ObjectProperty<Optional<Project>> project = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Path>> directory = new SimpleObjectProperty<>(Optional.empty());

    ObservableValue<Optional<Project>> projectProperty() {
        return project;
    }

    ObservableValue<Optional<Path>> directoryProperty() {
        return directory;
    }

    Optional<Project> findProject() {
        return project.get();
    }

    /** Returns the image with the name of {@code entry}, whose path may have changed by relinking. */
    Optional<NamedFile> findCurrentEntry(NamedFile entry) {
        return getEntries().stream()
                .filter(other -> other.name().equals(entry.name()))
                .findFirst();
    }

    /** Returns the project's images in name order, or an empty list if no project is open. */
    List<NamedFile> getEntries() {
        return project.get().map(opened -> opened.images().list()).orElse(List.of());
    }

    void setProject(Optional<Project> newProject) {
        project.set(newProject);
    }

    void setDirectory(Optional<Path> newDirectory) {
        directory.set(newDirectory);
    }
}
