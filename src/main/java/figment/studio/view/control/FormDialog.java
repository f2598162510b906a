package figment.studio.view.control;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import javafx.event.ActionEvent;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.stage.Window;

/**
 * A dialog with labeled rows, a confirm button and a cancel button. Confirming runs the action and leaves the dialog
 * open, so the action must close it.
 */
public final class FormDialog extends Dialog<ButtonType> {
    private static final int WIDTH = 420;

    private final GridPane rows = new GridPane(12, 10);
    private final HBox columns = new HBox(20, rows);
    private final Button confirmButton;

    public FormDialog(Window owner, String title, String confirmText, Runnable action) {
        initOwner(owner);
        setTitle(title);
        ButtonType type = new ButtonType(confirmText, ButtonBar.ButtonData.OK_DONE);
        getDialogPane().getButtonTypes().addAll(type, ButtonType.CANCEL);

        getDialogPane().setContent(columns);
        confirmButton = (Button) getDialogPane().lookupButton(type);
        confirmButton.setId("confirm");
        confirmButton.addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            action.run();
        });
        ColumnConstraints labelColumn = new ColumnConstraints();
        labelColumn.setMinWidth(64);
        ColumnConstraints fieldColumn = new ColumnConstraints();
        fieldColumn.setHgrow(Priority.ALWAYS);
        rows.getColumnConstraints().addAll(labelColumn, fieldColumn);
        rows.setMinWidth(WIDTH);
        rows.setPrefWidth(WIDTH);
    }

    public Button getConfirmButton() {
        return confirmButton;
    }

    /** Adds a labeled field. The name becomes the field's accessible label and, in lower case, its node id. */
    public void addRow(String name, Region field) {
        Label label = new Label(name);
        label.setLabelFor(field);
        label.visibleProperty().bind(field.visibleProperty());
        field.setId(name.toLowerCase(Locale.ROOT));
        field.setMaxWidth(Double.MAX_VALUE);
        rows.addRow(rows.getRowCount(), label, field);
    }

    public void addFullWidthRow(Node node) {
        rows.add(node, 0, rows.getRowCount(), 2, 1);
    }

    public void addColumn(Node node) {
        columns.getChildren().add(node);
    }

    /** Creates a muted, wrapping label with a fixed height of {@code lineCount} lines. */
    public static Label createNote(int lineCount) {
        Label note = new Label();
        note.getStyleClass().add(Styles.TEXT_MUTED);
        note.setWrapText(true);
        note.setAlignment(Pos.TOP_LEFT);
        note.setMinHeight(19 * lineCount);
        note.setPrefHeight(19 * lineCount);
        return note;
    }
}
