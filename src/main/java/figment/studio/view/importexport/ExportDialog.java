package figment.studio.view.importexport;

import figment.format.Disk;
import figment.format.Grouping;
import figment.format.NamedFile;
import figment.format.export.ExportFormat;
import figment.format.export.ExportItem;
import figment.format.io.MessageFormatting;
import figment.job.Job;
import figment.project.Project;
import figment.project.workflow.ExportBatch;
import figment.project.workflow.ExportRunner;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.FormDialog;
import figment.studio.view.control.Icon;
import figment.studio.view.control.PanelControls;
import figment.studio.view.window.UserPreferences;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import javafx.geometry.Pos;
import javafx.scene.control.Alert;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** Prompts for the images, format and output directory of an export, and previews the output. */
final class ExportDialog {
    private final DialogContext context;
    private final UserPreferences preferences;
    private final Project project;
    private final ExportController exportController;
    private final Path sourceDirectory;
    private final FormDialog form;
    private final ComboBox<ExportSelection> selectionBox;
    private final ComboBox<ExportFormat> formatBox =
            PanelControls.createComboBox(List.of(ExportFormat.values()), ExportFormat::title);
    private final ComboBox<Grouping> groupingBox = PanelControls.createComboBox(
            List.of(Grouping.values()),
            grouping -> grouping == Grouping.ONE ? "One per image" : "One per connected component");
    private final TextField directoryField = new TextField();
    private final PreviewPane preview;
    private int previewIndex;

    /**
     * @param selections the image subsets to offer; must not be empty
     * @param sourceDirectory the default output directory is a sibling of this one
     */
    ExportDialog(
            DialogContext context,
            UserPreferences preferences,
            Project project,
            ExportController exportController,
            List<ExportSelection> selections,
            Path sourceDirectory) {
        this.sourceDirectory = sourceDirectory;
        this.context = context;
        this.preferences = preferences;
        this.project = project;
        this.exportController = exportController;
        form = new FormDialog(context.owner(), "Export", "Export", this::export);
        selectionBox = PanelControls.createComboBox(selections, ExportSelection::title);
        preview = new PreviewPane(context.scheduler());
    }

    /** Shows the dialog, with the preview on {@code openEntry} if the selection contains it. */
    void show(Optional<NamedFile> openEntry) {
        selectionBox.getSelectionModel().selectFirst();
        formatBox.setValue(Arrays.stream(ExportFormat.values())
                .filter(format ->
                        preferences.getString(getFormatPreferenceKey()).equals(Optional.of(format.id())))
                .findAny()
                .orElse(isSingleImageProject() ? ExportFormat.CUTOUT : ExportFormat.MASK));
        setOutputDirectory(getDefaultOutputDirectory(formatBox.getValue()));
        layOut();
        formatBox.valueProperty().subscribe((oldFormat, newFormat) -> {
            if (directoryField.getText().equals(getDefaultOutputDirectory(oldFormat)))
                setOutputDirectory(getDefaultOutputDirectory(newFormat));
            updatePreview(0);
        });
        groupingBox.valueProperty().subscribe(() -> updatePreview(0));
        selectionBox.valueProperty().subscribe(selection -> {
            previewIndex =
                    Math.max(0, openEntry.map(selection.entries()::indexOf).orElse(0));
            updatePreview(0);
        });
        context.scheduler()
                .createBackgroundQueue()
                .submit(_ -> project.annotations().getGrouping(), defaultGrouping -> {
                    if (groupingBox.getValue() == null && form.isShowing()) groupingBox.setValue(defaultGrouping);
                });
        form.setOnHidden(_ -> preview.showMessage(""));
        form.show();
    }

    /**
     * A single image is usually opened for a cut-out and a dataset for labeling, so each has its own preferred format.
     */
    private boolean isSingleImageProject() {
        return project.images().list().size() == 1 && sourceDirectory.equals(project.directory());
    }

    private String getFormatPreferenceKey() {
        return isSingleImageProject() ? "export.single" : "export";
    }

    private void layOut() {
        Label imagesNote = FormDialog.createNote(2);
        imagesNote.textProperty().bind(selectionBox.valueProperty().map(ExportSelection::note));
        Label formatNote = FormDialog.createNote(2);
        formatNote.textProperty().bind(formatBox.valueProperty().map(ExportFormat::description));
        groupingBox.disableProperty().bind(formatBox.valueProperty().map(format -> !format.listsInstances()));
        Button browseButton = new Button("Choose…");
        browseButton.setOnAction(_ -> context.fileDialogs()
                .chooseDirectory("Export to")
                .ifPresent(path -> setOutputDirectory(path.toString())));
        directoryField.setAccessibleText("Directory");
        HBox.setHgrow(directoryField, Priority.ALWAYS);
        form.addRow("Images", selectionBox);
        form.addRow("", imagesNote);
        form.addRow("Format", formatBox);
        form.addRow("", formatNote);
        form.addRow("Instances", groupingBox);
        form.addRow("Directory", new HBox(8, directoryField, browseButton));
        form.addColumn(preview);
        form.getConfirmButton()
                .disableProperty()
                .bind(directoryField
                        .textProperty()
                        .map(text -> parseOutputDirectory(text).isEmpty()));
        HBox previewButtons = new HBox(
                CommandControls.createIconButton(Command.of("Preview the previous image", () -> updatePreview(-1))
                        .withIcon(Icon.LEFT)),
                CommandControls.createIconButton(Command.of("Preview the next image", () -> updatePreview(1))
                        .withIcon(Icon.RIGHT)));
        previewButtons.setAlignment(Pos.CENTER);
        previewButtons
                .visibleProperty()
                .bind(selectionBox
                        .valueProperty()
                        .map(selection -> selection.entries().size() > 1));
        preview.getChildren().add(1, previewButtons);
    }

    /** Sets the field and scrolls to the end of the path, which is its most specific part. */
    private void setOutputDirectory(String path) {
        directoryField.setText(path);
        context.scheduler().runOnUiThread(directoryField::end);
    }

    private String getDefaultOutputDirectory(ExportFormat format) {
        return sourceDirectory
                .resolveSibling(Disk.getFileName(sourceDirectory) + "-" + format.id())
                .toString();
    }

    /** Expands a leading {@code ~}, and resolves a relative path against the parent of the source directory. */
    private Optional<Path> parseOutputDirectory(String input) {
        try {
            String text =
                    input.strip().replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home")));
            return text.isEmpty() ? Optional.empty() : Optional.of(sourceDirectory.resolveSibling(text));
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    private void updatePreview(int indexDelta) {
        ExportSelection selection = selectionBox.getValue();
        ExportFormat format = formatBox.getValue();
        Optional<Grouping> grouping =
                Optional.ofNullable(groupingBox.getValue()).filter(_ -> format.listsInstances());
        previewIndex =
                Math.floorMod(previewIndex + indexDelta, selection.entries().size());
        NamedFile entry = selection.entries().get(previewIndex);
        preview.show(job -> {
            ExportItem item = selection
                    .previewBatchFactory()
                    .apply(entry, job)
                    .itemLoader()
                    .apply(entry);
            String instanceText = grouping.map(rule -> " · "
                            + MessageFormatting.formatCount(
                                    rule.objectsIn(item.mask()).size(), "instance"))
                    .orElse("");
            String unitText = format != ExportFormat.CSV
                    ? ""
                    : item.calibration()
                            .get()
                            .map(scale -> "\nIn pixels and " + scale.unit() + ".")
                            .orElse("\nIn pixels only. For physical units, use Tools > Set the scale.");
            return new PreviewPane.Content(
                    format.renderPreview(item, job),
                    entry.name() + " · " + item.state() + " · "
                            + DisplayFormats.formatSize(item.mask().size()) + instanceText + unitText);
        });
    }

    private void export() {
        ExportFormat format = formatBox.getValue();
        if (format.listsInstances() && groupingBox.getValue() != null && project.isOnDisk())
            project.annotations().setGrouping(groupingBox.getValue());
        preferences.put(getFormatPreferenceKey(), format.id());
        Optional<Grouping> grouping = Optional.ofNullable(groupingBox.getValue());
        Function<Job, ExportBatch> batchFactory = selectionBox
                .getValue()
                .batchFactory()
                .andThen(batch -> grouping.map(batch::with).orElse(batch));
        parseOutputDirectory(directoryField.getText())
                .ifPresent(path -> exportController.startExport(batchFactory, format, path, this::confirmOverwrite));
        form.close();
    }

    private void confirmOverwrite(List<Path> existingFiles, Consumer<ExportRunner.OverwritePolicy> onConfirmed) {
        ButtonType replace = new ButtonType("Replace them");
        ButtonType resume = new ButtonType("Write only new and changed masks");
        String text = "The export would replace or delete "
                + MessageFormatting.formatCount(existingFiles.size(), "file") + ": "
                + MessageFormatting.abbreviateList(
                        existingFiles.stream().map(Disk::getFileName).toList()) + ".";
        Alert alert = new Alert(Alert.AlertType.NONE, text, replace, resume, ButtonType.CANCEL);
        alert.initOwner(context.owner());
        alert.setTitle("Files already exist");
        alert.getDialogPane()
                .getButtonTypes()
                .forEach(type ->
                        ButtonBar.setButtonUniformSize(alert.getDialogPane().lookupButton(type), false));
        alert.setOnHidden(_ -> {
            if (replace.equals(alert.getResult())) onConfirmed.accept(ExportRunner.OverwritePolicy.REPLACE);
            if (resume.equals(alert.getResult())) onConfirmed.accept(ExportRunner.OverwritePolicy.RESUME);
        });
        alert.show();
    }
}
