package figment.studio.view.importexport;

import figment.format.AmbiguousInputException;
import figment.format.ImageFile;
import figment.format.ImportOption;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.Reading;
import figment.studio.controller.NotificationController;
import figment.studio.model.StudioModel;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import javafx.scene.control.ChoiceDialog;
import javafx.stage.Window;

/** Prompts for the page or channel to use when a multi-page or multi-channel file is selected. */
final class SliceDialog {
    private final Window owner;
    private final StudioModel model;
    private final NotificationController notificationController;
    private final ProjectMaintenanceController maintenanceController;
    private final SerialTaskQueue probeQueue;
    private boolean dialogOpen;

    SliceDialog(
            Window owner,
            StudioModel model,
            TaskScheduler scheduler,
            NotificationController notificationController,
            ProjectMaintenanceController maintenanceController) {
        this.owner = owner;
        this.model = model;
        this.notificationController = notificationController;
        this.maintenanceController = maintenanceController;
        probeQueue = scheduler.createBackgroundQueue();
        model.selectedEntryProperty()
                .subscribe(selected -> selected.ifPresent(entry -> model.optionsProperty()
                        .getValue()
                        .ifPresent(options -> probeHeader(entry, options.selection(), () -> {}))));
    }

    void showForSelectedImage() {
        model.selectedEntryProperty()
                .getValue()
                .ifPresent(entry -> probeHeader(
                        entry,
                        PageChannelSelection.UNSPECIFIED,
                        () -> notificationController.showInfo(
                                entry.name() + " has no pages or channels to choose from.")));
    }

    /** Reads the header and prompts if it is ambiguous. Other errors are reported when the image is opened. */
    private void probeHeader(NamedFile entry, PageChannelSelection slice, Runnable onResolved) {
        probeQueue.submit(_ -> ImageFile.readHeader(entry.file(), slice), _ -> onResolved.run(), failure -> {
            if (failure instanceof AmbiguousInputException exception && !dialogOpen)
                showDialog(entry, slice, exception);
        });
    }

    private void showDialog(NamedFile entry, PageChannelSelection slice, AmbiguousInputException exception) {
        String kind = exception.getOption() == ImportOption.PAGE ? "page" : "channel";
        ChoiceDialog<String> dialog = new ChoiceDialog<>(exception.getChoices().getFirst(), exception.getChoices());
        dialog.initOwner(owner);
        dialog.setTitle("Choose a " + kind);
        dialog.setGraphic(null);
        dialog.setHeaderText(
                entry.name() + " has several " + kind + "s.\nYour choice applies to every such file in the project.");
        dialog.setContentText("Use " + kind);
        dialog.setOnHidden(_ -> {
            dialogOpen = false;
            if (dialog.getResult() == null) return;
            notificationController.dismissMatching(text -> text.contains(exception.getMessage()));
            PageChannelSelection selectedSlice =
                    slice.withOverrides(Reading.UNDECIDED.with(exception.getOption(), dialog.getResult()));
            probeHeader(entry, selectedSlice, () -> maintenanceController.setSlice(selectedSlice));
        });
        dialogOpen = true;
        dialog.show();
    }
}
