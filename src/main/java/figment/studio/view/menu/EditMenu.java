package figment.studio.view.menu;

import figment.studio.controller.EditController;
import figment.studio.controller.UndoController;
import figment.studio.model.StudioModel;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.control.Icon;
import figment.studio.view.control.MenuName;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.window.Toolbar;
import figment.studio.view.window.Toolbar.Section;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.stage.Window;

/** Undo, redo and the edit commands that need no tool. */
public final class EditMenu {

    private EditMenu() {}

    public static void install(
            Window owner,
            CommandRegistry commands,
            Toolbar toolbar,
            ImageCanvas canvas,
            StudioModel model,
            EditController editController,
            UndoController undoController) {
        Command undo = createHistoryCommand("_Undo", undoController::undo, model.undoNameProperty())
                .withIcon(Icon.UNDO)
                .withShortcuts("Shortcut+Z");
        Command redo = createHistoryCommand("_Redo", undoController::redo, model.redoNameProperty())
                .withIcon(Icon.REDO)
                .withShortcuts("Shortcut+Shift+Z", "Shortcut+Y");
        commands.add(
                MenuName.EDIT,
                undo,
                redo,
                Command.of("Cancel the _gesture", canvas::cancelGesture)
                        .withShortcuts("Esc")
                        .enabledWhen(model.bulkReviewOpenProperty().map(open -> !open)));
        toolbar.add(Section.HISTORY, CommandControls.createIconButton(undo), CommandControls.createIconButton(redo));
        Runnable showTrimapDialog = () ->
                new TrimapBandDialog(owner, canvas.viewportProperty().getValue().imageSize(), editController).show();
        ObservableValue<Boolean> hasImage = model.hasImageProperty();
        commands.add(
                MenuName.EDIT,
                Command.of("_Clear strokes and pins", editController::clearEdits)
                        .withShortcuts("Shortcut+Backspace", "Shortcut+Delete")
                        .enabledWhen(hasImage),
                Command.of("Remove _small components and holes", editController::removeSmallComponents)
                        .withShortcuts("K")
                        .enabledWhen(hasImage),
                Command.of("Create a _trimap from the mask…", showTrimapDialog)
                        .withShortcuts("Shortcut+T")
                        .enabledWhen(hasImage));
    }

    private static Command createHistoryCommand(
            String name, Runnable action, ObservableValue<Optional<String>> editName) {
        return Command.of(name, action)
                .withTitle(editName.map(edit -> name + edit.map(" "::concat).orElse("")))
                .enabledWhen(editName.map(Optional::isPresent));
    }
}
