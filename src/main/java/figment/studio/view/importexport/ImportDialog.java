package figment.studio.view.importexport;

import figment.format.AmbiguousInputException;
import figment.format.ImportOption;
import figment.format.NamedFile;
import figment.format.Reading;
import figment.format.io.MessageFormatting;
import figment.project.Project;
import figment.studio.controller.NotificationController;
import figment.studio.controller.ProjectController;
import figment.studio.task.SerialTaskQueue;
import figment.studio.view.control.FormDialog;
import figment.studio.view.control.PanelControls;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** Shows how mask or trimap files pair with the images, prompts for ambiguous import options, and runs the import. */
final class ImportDialog {
    /** The choice that leaves an option unset. */
    private static final String AUTOMATIC = "automatic";

    private final DialogContext context;
    private final ProjectController projectController;
    private final NotificationController notificationController;
    private final Project project;
    private final PendingImport.Kind kind;
    private final FormDialog form;
    private final PreviewPane preview;
    private final SerialTaskQueue readQueue;
    private final Label statusLabel = FormDialog.createNote(2);
    private final FlowPane optionControls = new FlowPane(12, 8);
    private final ListView<NamedFile> pairList = new ListView<>();
    private final ListView<String> warningList = new ListView<>();
    private final Map<ImportOption, ComboBox<String>> choiceBoxes = new EnumMap<>(ImportOption.class);
    private final CheckBox replaceCheckBox = new CheckBox();
    private Reading reading = Reading.UNDECIDED;
    private @Nullable Path sourcePath;
    private @Nullable PendingImport pendingImport;

    ImportDialog(
            DialogContext context,
            ProjectController projectController,
            NotificationController notificationController,
            Project project,
            PendingImport.Kind kind) {
        this.context = context;
        this.projectController = projectController;
        this.notificationController = notificationController;
        this.project = project;
        this.kind = kind;
        form = new FormDialog(context.owner(), "Import " + kind.noun + "s", "Import", this::startImport);
        preview = new PreviewPane(context.scheduler());
        readQueue = context.scheduler().createBackgroundQueue("Reading " + kind.noun + "s");
    }

    void show() {
        Button directoryButton = new Button("Choose a directory…");
        directoryButton.setOnAction(
                _ -> context.fileDialogs().chooseDirectory("Import from").ifPresent(this::setSourcePath));
        Button fileButton = new Button("Choose a file…");
        fileButton.setOnAction(
                _ -> context.fileDialogs().chooseFileToOpen("Import from").ifPresent(this::setSourcePath));
        statusLabel.setId("status");
        optionControls.setMinHeight(76);
        optionControls.setAlignment(Pos.TOP_LEFT);
        layOutLists();
        replaceCheckBox.setOnAction(_ -> updateImportButton());
        form.addFullWidthRow(
                kind == PendingImport.Kind.MASKS ? new HBox(8, directoryButton, fileButton) : directoryButton);
        Stream.of(statusLabel, optionControls, pairList, warningList).forEach(form::addFullWidthRow);
        preview.getChildren().add(replaceCheckBox);
        form.addColumn(preview);
        form.setOnHidden(_ -> {
            readQueue.cancel();
            preview.showMessage("");
        });
        form.setOnShown(_ -> Platform.runLater(directoryButton::requestFocus));
        clearResults(kind.instructions);
        form.show();
    }

    private void layOutLists() {
        pairList.setId("pairs");
        pairList.setPrefHeight(160);
        pairList.setPlaceholder(new Label("The paired images are listed here."));
        pairList.setCellFactory(_ -> createWrappingCell(NamedFile::name));
        pairList.getSelectionModel().selectedItemProperty().subscribe(entry -> {
            PendingImport pending = pendingImport;
            if (entry == null || pending == null) return;
            String legend =
                    kind == PendingImport.Kind.MASKS ? "the object is pink" : "white is object, black background";
            preview.show(job -> new PreviewPane.Content(
                    pending.previewRenderer().apply(entry, job).toBytes(), entry.name() + " · " + legend));
        });
        warningList.setId("warnings");
        warningList.setPrefHeight(120);
        warningList.setPlaceholder(new Label("No warnings."));
        warningList.setCellFactory(_ -> createWrappingCell(text -> text));
    }

    private static <T> ListCell<T> createWrappingCell(Function<T, String> formatter) {
        ListCell<T> cell = new ListCell<>();
        cell.textProperty().bind(cell.itemProperty().map(formatter));
        cell.setWrapText(true);
        cell.setPrefWidth(0);
        cell.setStyle("-fx-cell-size: -1; -fx-padding: 4 8;");
        return cell;
    }

    private void setSourcePath(Path path) {
        sourcePath = path;
        reading = project.options().selection().toReading();
        optionControls.getChildren().clear();
        choiceBoxes.clear();
        if (kind == PendingImport.Kind.MASKS) {
            addChoiceBox(ImportOption.OBJECT, List.of(AUTOMATIC, "white", "black"));
            addChoiceBox(ImportOption.MASK_VALUES, List.of(AUTOMATIC, "classes", "instances", "coverage"));
        }
        readSource();
    }

    private void readSource() {
        Path path = sourcePath;
        Reading options = reading;
        if (path == null) return;
        clearResults("Reading " + path + "…");
        readQueue.cancel();
        readQueue.submit(
                job -> PendingImport.read(kind, project, path, options, job), this::showPendingImport, failure -> {
                    clearResults(NotificationController.describeFailure(failure));
                    if (failure instanceof AmbiguousInputException exception) addOptionControl(exception);
                });
    }

    /**
     * Offers the choices of the ambiguous option. An option has one control, which remains after a choice, so that the
     * user can compare previews.
     */
    private void addOptionControl(AmbiguousInputException exception) {
        statusLabel.setText("These files can be read in several ways. Choose \"" + getOptionName(exception.getOption())
                + "\", and check the preview.");
        warningList.getItems().setAll(List.of(exception.getMessage()));
        ComboBox<String> previousBox = choiceBoxes.get(exception.getOption());
        if (previousBox != null && previousBox.getItems().containsAll(exception.getChoices())) return;
        if (previousBox != null) optionControls.getChildren().remove(previousBox.getParent());
        addChoiceBox(exception.getOption(), exception.getChoices());
    }

    private void addChoiceBox(ImportOption option, List<String> choices) {
        boolean isOptional = option == ImportOption.OBJECT || option == ImportOption.MASK_VALUES;
        ComboBox<String> choiceBox = PanelControls.createComboBox(choices, text -> text);
        choiceBox.setId("import-" + option.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        choiceBox.setAccessibleText(getOptionName(option));
        choiceBox.setPromptText("Choose");
        if (isOptional) choiceBox.setValue(AUTOMATIC);
        choiceBox.valueProperty().subscribe((_, value) -> {
            reading = isOptional && value.equals(AUTOMATIC) ? reading.without(option) : reading.with(option, value);
            readSource();
        });
        choiceBoxes.put(option, choiceBox);
        HBox row = new HBox(8, new Label(getOptionName(option)), choiceBox);
        row.setAlignment(Pos.CENTER_LEFT);
        optionControls.getChildren().add(row);
    }

    private static String getOptionName(ImportOption option) {
        return switch (option) {
            case PAGE -> "Page";
            case CHANNEL -> "Channel";
            case LABEL -> "Class";
            case OBJECT -> "The object is";
            case MASK_VALUES -> "Values are";
            case MASK_ORIENTATION -> "Mask orientation";
            case CONVENTION -> "Value convention";
        };
    }

    private void clearResults(String text) {
        pendingImport = null;
        statusLabel.setText(text);
        pairList.getItems().clear();
        warningList.getItems().clear();
        replaceCheckBox.setVisible(false);
        preview.showMessage("");
        updateImportButton();
    }

    private void showPendingImport(PendingImport pending) {
        pendingImport = pending;
        statusLabel.setText("Paired "
                + MessageFormatting.formatCount(pending.pairedEntries().size(), kind.noun) + " from " + sourcePath
                + ".");
        pairList.getItems().setAll(pending.pairedEntries());
        pairList.getSelectionModel().selectFirst();
        warningList.getItems().setAll(pending.warnings());
        replaceCheckBox.setText("Replace my annotations on "
                + MessageFormatting.formatCount(pending.annotatedEntries().size(), "image"));
        replaceCheckBox.setVisible(!pending.annotatedEntries().isEmpty());
        updateImportButton();
    }

    private Set<NamedFile> getEntriesToImport() {
        Set<NamedFile> entries = new HashSet<>(pairList.getItems());
        if (pendingImport != null && !replaceCheckBox.isSelected()) entries.removeAll(pendingImport.annotatedEntries());
        return entries;
    }

    private void updateImportButton() {
        int entryCount = getEntriesToImport().size();
        form.getConfirmButton().setText(entryCount == 0 ? "Import" : "Import " + entryCount);
        form.getConfirmButton().setDisable(entryCount == 0);
    }

    /**
     * The dialog stays open during the import, so that no stroke races with it. Cancelling keeps the images already
     * imported.
     */
    private void startImport() {
        PendingImport pending = pendingImport;
        if (pending == null) return;
        Set<NamedFile> entries = getEntriesToImport();
        SerialTaskQueue importQueue = context.scheduler().createBackgroundQueue("Importing");
        form.getDialogPane().getContent().setDisable(true);
        form.getConfirmButton().setDisable(true);
        form.setOnHidden(_ -> importQueue.cancel());
        importQueue.submit(job -> pending.importer().apply(entries, job), failures -> {
            failures.forEach(notificationController::showFailure);
            notificationController.showInfo(
                    "Imported " + MessageFormatting.formatCount(entries.size() - failures.size(), kind.noun) + ".");
        });
        importQueue.busyProperty().subscribe(() -> {
            form.close();
            projectController.reloadProject();
        });
    }
}
