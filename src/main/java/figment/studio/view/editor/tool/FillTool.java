package figment.studio.view.editor.tool;

import figment.studio.controller.EditController;
import figment.studio.view.editor.canvas.PointerState;
import figment.studio.view.editor.canvas.Tool;

/** Flood-fills the clicked region up to its edges. */
public final class FillTool implements Tool {
    private final EditController editController;
    private final BrushSettings brushSettings;

    public FillTool(EditController editController, BrushSettings brushSettings) {
        this.editController = editController;
        this.brushSettings = brushSettings;
    }

    @Override
    public void onPress(PointerState pointer) {
        editController.floodFill(
                (int) Math.floor(pointer.x()),
                (int) Math.floor(pointer.y()),
                brushSettings.toleranceProperty().get(),
                brushSettings.getLabel(pointer));
    }

    @Override
    public String getHint() {
        return "Click to fill a region of similar color, up to its edges · right-click fills with the other label";
    }
}
