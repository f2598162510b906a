package figment.studio.view.importexport;

import figment.format.NamedFile;
import figment.format.PixelCalibration;
import figment.studio.view.control.FormDialog;
import java.util.Locale;
import javafx.application.Platform;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.stage.Window;

/** Prompts for the physical length of a measured line, and sets the pixel calibration. */
final class ScaleDialog {
    private final TextField lengthField = new TextField();
    private final CheckBox applyToAllCheckBox = new CheckBox("For all images that have no scale of their own");
    private final Label note = FormDialog.createNote(2);
    private final FormDialog form;

    ScaleDialog(
            Window owner, ProjectMaintenanceController maintenanceController, NamedFile entry, double lengthPixels) {
        form = new FormDialog(
                owner, "Set the scale", "Set", () -> applyScale(maintenanceController, entry, lengthPixels));
        lengthField.setPromptText("such as 10 mm");
        applyToAllCheckBox.setSelected(true);
        note.setText(String.format(
                Locale.ROOT, "The line is %.1f pixels long. Type its physical length and unit.", lengthPixels));
        form.addRow("Length", lengthField);
        form.addFullWidthRow(applyToAllCheckBox);
        form.addFullWidthRow(note);
        form.setOnShown(_ -> Platform.runLater(lengthField::requestFocus));
    }

    void show() {
        form.show();
    }

    private void applyScale(ProjectMaintenanceController maintenanceController, NamedFile entry, double lengthPixels) {
        try {
            maintenanceController.setScale(
                    entry,
                    PixelCalibration.ofLine(lengthPixels, lengthField.getText()),
                    applyToAllCheckBox.isSelected());
            form.close();
        } catch (IllegalArgumentException e) {
            note.setText("Not set: " + e.getMessage() + ".");
        }
    }
}
