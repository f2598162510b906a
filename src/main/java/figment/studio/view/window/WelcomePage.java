package figment.studio.view.window;

import atlantafx.base.theme.Styles;
import figment.format.Disk;
import figment.project.Project;
import figment.studio.controller.ProjectController;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.Icon;
import figment.studio.view.control.PanelControls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The page shown while no project is open: open commands, sample projects and recent projects. */
public final class WelcomePage extends StackPane {
    private static final int MAX_RECENT_PROJECTS = 4;

    private final ProjectController projectController;
    private final UserPreferences preferences;
    private final VBox sampleCards = new VBox();
    private final VBox recentCards = new VBox();

    public WelcomePage(
            ProjectController projectController,
            TaskScheduler scheduler,
            UserPreferences preferences,
            Optional<Path> samplesDirectory,
            List<Command> openCommands) {
        this.projectController = projectController;
        this.preferences = preferences;
        getStyleClass().add("welcome");
        HBox buttons = new HBox(10);
        for (Command command : openCommands) {
            ButtonBase button = CommandControls.createButton(command);
            if (buttons.getChildren().isEmpty()) button.getStyleClass().add(Styles.ACCENT);
            buttons.getChildren().add(button);
        }
        VBox openSection = new VBox(
                10,
                buttons,
                createLabel("Or drop a directory, an image or a project anywhere on this window.", Styles.TEXT_MUTED));
        VBox page = new VBox(
                createTitle(),
                openSection,
                new HBox(24, createColumn("Try a sample", sampleCards), createColumn("Recent", recentCards)));
        page.getStyleClass().add("page");
        page.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        getChildren().add(page);
        SerialTaskQueue lookupQueue = scheduler.createBackgroundQueue();
        sceneProperty().subscribe((_, scene) -> {
            if (scene == null) return;
            List<Path> recentProjects = preferences.getRecentProjects();
            lookupQueue.replaceAll(
                    _ -> recentProjects.stream()
                            .filter(Files::exists)
                            .limit(MAX_RECENT_PROJECTS)
                            .toList(),
                    this::showRecentProjects);
            lookupQueue.submit(
                    _ -> samplesDirectory.isPresent() ? listSamples(samplesDirectory.get()) : List.<Sample>of(),
                    this::showSamples);
        });
    }

    private static Node createTitle() {
        ImageView icon = new ImageView(new Image("/figment/icons/figment-128.png", true));
        icon.setFitWidth(72);
        icon.setFitHeight(72);
        VBox labels = new VBox(
                4,
                createLabel("Figment", Styles.TITLE_1),
                createLabel(
                        "Label a few images of one class. Figment trains on them and segments the rest.",
                        Styles.TEXT_MUTED));
        labels.setAlignment(Pos.CENTER_LEFT);
        return new HBox(18, icon, labels);
    }

    private static Node createColumn(String heading, VBox entries) {
        entries.setSpacing(6);
        VBox column = new VBox(10, createLabel(heading, Styles.TEXT_BOLD), entries);
        column.getStyleClass().add("column");
        return column;
    }

    private static List<Sample> listSamples(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) return List.of();
        try (Stream<Path> children = Files.list(directory)) {
            return children.filter(Project::isProject).sorted().map(Sample::of).toList();
        }
    }

    private void showSamples(List<Sample> samples) {
        sampleCards.getChildren().setAll(samples.stream().map(this::createCard).toList());
        if (samples.isEmpty())
            sampleCards.getChildren().add(createLabel("This installation has no samples.", Styles.TEXT_MUTED));
    }

    private Node createCard(Sample sample) {
        String name = Disk.getFileName(sample.directory);
        ImageView thumbnailView = new ImageView(sample.thumbnail);
        thumbnailView.setFitWidth(88);
        thumbnailView.setFitHeight(66);
        thumbnailView.setPreserveRatio(true);
        String title = name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
        Button card = createCard(
                thumbnailView,
                title,
                sample.summary,
                () -> projectController.openSample(
                        sample.directory, preferences.getSamplesDirectory().resolve(name)));
        card.setId("sample-" + name);
        return card;
    }

    private void showRecentProjects(List<Path> projects) {
        recentCards
                .getChildren()
                .setAll(projects.stream()
                        .map(path -> createCard(
                                Icon.DIRECTORY.createNode(),
                                Disk.getFileName(path),
                                Disk.getParent(path).toString(),
                                () -> projectController.openProject(path)))
                        .toList());
        if (projects.isEmpty())
            recentCards.getChildren().add(createLabel("Projects that you open are listed here.", Styles.TEXT_MUTED));
    }

    private static Button createCard(Node graphic, String title, String detail, Runnable onOpen) {
        Label detailLabel = createLabel(detail, Styles.TEXT_MUTED);
        detailLabel.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        VBox labels = new VBox(3, createLabel(title, Styles.TEXT_BOLD), detailLabel);
        labels.setAlignment(Pos.CENTER_LEFT);
        HBox content = new HBox(12, graphic, labels);
        content.setAlignment(Pos.CENTER_LEFT);
        Button card = new Button(null, content);
        card.getStyleClass().add("project-card");
        card.setAccessibleText("Open " + title);
        card.setOnAction(_ -> onOpen.run());
        return card;
    }

    private static Label createLabel(String text, String styleClass) {
        return PanelControls.withStyleClasses(new Label(text), styleClass);
    }

    private record Sample(Path directory, String summary, Image thumbnail) {
        static Sample of(Path directory) {
            try (Project project = Project.read(directory)) {
                String summary = project.images().list().size() + " synthetic images,\n"
                        + project.annotations().countExamples() + " with masks";
                return new Sample(
                        directory,
                        summary,
                        new Image(
                                project.images()
                                        .list()
                                        .getFirst()
                                        .file()
                                        .toUri()
                                        .toString(),
                                240,
                                180,
                                true,
                                true));
            }
        }
    }
}
