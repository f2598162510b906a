package figment.studio.view.inference.matching;

import atlantafx.base.controls.Spacer;
import figment.engine.CannotLearnException;
import figment.engine.matching.ClassConsistency;
import figment.engine.matching.PartCorrespondences;
import figment.format.NamedFile;
import figment.format.io.MessageFormatting;
import figment.format.io.ParallelFileProcessor;
import figment.image.Photo;
import figment.job.Job;
import figment.project.Project;
import figment.studio.controller.NotificationController;
import figment.studio.model.StudioModel;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.MenuName;
import figment.studio.view.control.PanelControls;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.util.Subscription;

/**
 * A window with two images. Hovering over a part of the source highlights its best and alternative matches in the
 * target.
 */
public final class MatchWindow {
    private static final List<String> LEVEL_NAMES = List.of("Large parts", "Medium parts", "Small parts");

    private final Project project;
    private final SerialTaskQueue matchingQueue;
    private final ComboBox<NamedFile> sourceChooser;
    private final ComboBox<NamedFile> targetChooser;
    private final ChoiceBox<String> levelChooser = new ChoiceBox<>(FXCollections.observableArrayList(LEVEL_NAMES));
    private final MatchImageView sourceView = PanelControls.withId(new MatchImageView(), "match-source");
    private final MatchImageView targetView = new MatchImageView();
    private final Label status = PanelControls.withId(PanelControls.createNote(""), "match-status");
    private Optional<PartCorrespondences> currentCorrespondences = Optional.empty();

    /** Registers the command that opens the window on the current image and the next one. */
    public static void install(Window owner, CommandRegistry commands, StudioModel model, TaskScheduler scheduler) {
        commands.add(
                MenuName.VIEW,
                Command.of("Matc_h parts with another image…", () -> openWindow(owner, model, scheduler))
                        .withShortcuts("Shortcut+Shift+M")
                        .enabledWhen(model.hasImageProperty()));
    }

    private static void openWindow(Window owner, StudioModel model, TaskScheduler scheduler) {
        Project project = model.projectProperty().getValue().orElseThrow();
        MatchWindow window = new MatchWindow(
                project, model.imageProperty().getValue().orElseThrow().entry(), scheduler);
        Stage stage = new Stage();
        stage.initOwner(owner);
        stage.setTitle("Match parts");
        stage.setScene(new Scene(window.createContent()));
        stage.getScene().getStylesheets().setAll(owner.getScene().getStylesheets());
        stage.getScene().setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ESCAPE) stage.close();
        });
        Subscription projectSubscription = model.projectProperty().subscribe((_, _) -> stage.close());
        stage.setOnHidden(_ -> {
            window.matchingQueue.cancel();
            projectSubscription.unsubscribe();
        });
        stage.show();
        window.startMatching();
    }

    private MatchWindow(Project project, NamedFile openEntry, TaskScheduler scheduler) {
        this.project = project;
        matchingQueue = scheduler.createBackgroundQueue("Matching parts");
        List<NamedFile> entries = project.images().list();
        sourceChooser = createImageChooser(entries, openEntry);
        targetChooser = createImageChooser(entries, entries.get((entries.indexOf(openEntry) + 1) % entries.size()));
        levelChooser.setValue(LEVEL_NAMES.getLast());
    }

    private static ComboBox<NamedFile> createImageChooser(List<NamedFile> entries, NamedFile initialEntry) {
        ComboBox<NamedFile> chooser = PanelControls.createComboBox(entries, NamedFile::name);
        chooser.setValue(initialEntry);
        chooser.setPrefWidth(240);
        return chooser;
    }

    private Parent createContent() {
        Stream.of(sourceChooser, targetChooser)
                .forEach(chooser -> chooser.valueProperty().subscribe((_, _) -> startMatching()));
        sourceView.setOnMouseMoved(event -> sourceView
                .getViewport()
                .ifPresent(viewport ->
                        highlightMatchesAt(viewport.toImageX(event.getX()), viewport.toImageY(event.getY()))));
        HBox imageViews = new HBox(sourceView, targetView);
        imageViews.getChildren().forEach(imageView -> HBox.setHgrow(imageView, Priority.ALWAYS));
        VBox.setVgrow(imageViews, Priority.ALWAYS);
        Node selectors = PanelControls.createRow(
                new Label("Parts of"),
                        CommandControls.withDescription(sourceChooser, "Source", "The image whose parts are matched."),
                new Label("in"),
                        CommandControls.withDescription(
                                targetChooser, "Target", "The image in which matches are searched."),
                new Spacer(),
                        CommandControls.withDescription(levelChooser, "Size", "The level of the fragment pyramid."));
        return PanelControls.withStyleClasses(
                new StackPane(PanelControls.withStyleClasses(
                        PanelControls.createColumn(selectors, imageViews, status), "page")),
                "viewer");
    }

    private void startMatching() {
        record MatchResult(
                MatchImageView.DisplayImage source,
                MatchImageView.DisplayImage target,
                PartCorrespondences correspondences) {}
        NamedFile sourceEntry = sourceChooser.getValue(), targetEntry = targetChooser.getValue();
        currentCorrespondences = Optional.empty();
        Stream.of(sourceView, targetView).forEach(imageView -> imageView.setImage(Optional.empty()));
        status.setText("Matching the parts through the project's other images…");
        matchingQueue.cancel();
        matchingQueue.submit(
                job -> {
                    Photo sourceImage = project.images().read(sourceEntry),
                            targetImage = project.images().read(targetEntry);
                    List<Photo> classImages = loadClassImages(List.of(sourceEntry, targetEntry), job);
                    return new MatchResult(
                            MatchImageView.DisplayImage.of(sourceImage),
                            MatchImageView.DisplayImage.of(targetImage),
                            PartCorrespondences.compute(
                                    sourceImage, targetImage, new ClassConsistency(classImages, classImages), job));
                },
                result -> {
                    currentCorrespondences = Optional.of(result.correspondences);
                    sourceView.setImage(Optional.of(result.source));
                    targetView.setImage(Optional.of(result.target));
                    status.setText("Point at a part of the left image.");
                },
                failure -> status.setText(NotificationController.describeFailure(failure)));
    }

    /** Loads the project's other images, which serve as the class examples for both viewing conditions. */
    private List<Photo> loadClassImages(List<NamedFile> excludedEntries, Job job) {
        List<NamedFile> otherEntries = project.images().list().stream()
                .filter(entry -> !excludedEntries.contains(entry))
                .limit(ClassConsistency.MAX_OBJECTS)
                .toList();
        List<Photo> classImages = new ParallelFileProcessor(job, "Reading the other images")
                .map(otherEntries, project.images()::readThumbnail, _ -> {});
        if (classImages.size() < ClassConsistency.MIN_OBJECTS) {
            throw new CannotLearnException("part matching requires at least " + ClassConsistency.MIN_OBJECTS
                    + " other images of the class, but the project has " + classImages.size());
        }
        return classImages;
    }

    private void highlightMatchesAt(double x, double y) {
        currentCorrespondences.ifPresent(correspondences -> {
            PartCorrespondences.Part part =
                    correspondences.findNearestPart(x, y, LEVEL_NAMES.indexOf(levelChooser.getValue()));
            sourceView.setHighlights(List.of(new MatchImageView.Highlight(part.area(), "")));
            targetView.setHighlights(part.matches().stream()
                    .map(match -> new MatchImageView.Highlight(
                            match.area(), DisplayFormats.formatWholePercent(match.probability())))
                    .toList());
            status.setText("The best match has probability "
                    + DisplayFormats.formatWholePercent(part.bestMatch().probability()) + ", with "
                    + MessageFormatting.formatCount(part.matches().size() - 1L, "alternative") + ".");
        });
    }
}
