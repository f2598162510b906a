package figment.studio.view.menu;

import figment.image.Size;
import figment.studio.controller.EditController;
import figment.studio.view.control.FormDialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.stage.Window;

/** Prompts for the width of the unknown band, in pixels, and creates a trimap from the mask. */
final class TrimapBandDialog {
    private static final int MIN_WIDTH = 2;
    private static final int MAX_WIDTH = 400;
    private static final double WIDTH_PER_DIAGONAL = 1 / 50.0;

    private final TextField widthField = new TextField();
    private final FormDialog form;

    TrimapBandDialog(Window owner, Size imageSize, EditController editController) {
        form = new FormDialog(owner, "Create a trimap from the mask", "Create", () -> createTrimap(editController));
        double diagonal = imageSize.diagonal();
        widthField.setText(String.valueOf(Math.clamp(Math.round(diagonal * WIDTH_PER_DIAGONAL), MIN_WIDTH, MAX_WIDTH)));

        Label note = FormDialog.createNote(3);
        note.setText("The mask replaces your strokes, except for an unknown band along its contour, " + MIN_WIDTH
                + " to " + MAX_WIDTH
                + " pixels wide. For a cut-out, make the band wide enough to contain any hair or fur.");
        form.addRow("Width", widthField);
        form.addFullWidthRow(note);
        form.getConfirmButton().disableProperty().bind(widthField.textProperty().map(text -> !isValidWidth(text)));
    }

    void show() {
        form.show();
        widthField.requestFocus();
    }

    private static boolean isValidWidth(String text) {
        int pixels = text.matches("\\d{1,3}") ? Integer.parseInt(text) : 0;
        return pixels >= MIN_WIDTH && pixels <= MAX_WIDTH;
    }

    private void createTrimap(EditController editController) {
        editController.createTrimapFromMask(Integer.parseInt(widthField.getText()));
        form.close();
    }
}
