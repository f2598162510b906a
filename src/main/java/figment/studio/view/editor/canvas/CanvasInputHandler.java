package figment.studio.view.editor.canvas;

import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Group;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.input.ZoomEvent;
import org.jspecify.annotations.Nullable;

/** Dispatches the canvas's input events to zooming, panning or the selected tool. */
final class CanvasInputHandler {
    /** One wheel notch is 40 scroll units, which zooms by about 20%. */
    private static final double ZOOM_PER_SCROLL_UNIT = 1.0047;

    private static final double ARROW_KEY_PAN_DISTANCE = 60;

    final ObjectProperty<Tool> tool = new SimpleObjectProperty<>(new NoTool());
    final ObjectProperty<Optional<PointerState>> pointer = new SimpleObjectProperty<>(Optional.empty());
    final BooleanProperty panMode = new SimpleBooleanProperty();

    private final ImageCanvas canvas;
    private final Group feedback;
    private final ObservableValue<Boolean> hasImage;
    private MouseButton button = MouseButton.NONE;
    private @Nullable Tool activeTool;
    private @Nullable Point2D panAnchor;
    private @Nullable MouseEvent lastMouseEvent;

    CanvasInputHandler(ImageCanvas canvas, Group feedback, ObservableValue<Boolean> hasImage) {
        this.canvas = canvas;
        this.feedback = feedback;
        this.hasImage = hasImage;
        canvas.addEventHandler(MouseEvent.MOUSE_PRESSED, this::onPress);
        canvas.addEventHandler(MouseEvent.MOUSE_DRAGGED, this::onDrag);
        canvas.addEventHandler(MouseEvent.MOUSE_RELEASED, this::onRelease);
        canvas.addEventHandler(MouseEvent.MOUSE_MOVED, this::onHover);
        canvas.addEventHandler(MouseEvent.MOUSE_ENTERED, this::onHover);
        canvas.addEventHandler(MouseEvent.MOUSE_EXITED, _ -> onHover(null));
        canvas.addEventHandler(ScrollEvent.SCROLL, this::onScroll);
        canvas.addEventHandler(KeyEvent.KEY_PRESSED, this::onKeyPressed);
        canvas.addEventHandler(ZoomEvent.ZOOM, this::onPinch);
        canvas.viewportProperty().subscribe((_, _) -> onHover(lastMouseEvent));
        panMode.subscribe((_, _) -> onHover(lastMouseEvent));
        tool.subscribe(selectedTool -> {
            cancelGesture();
            feedback.getChildren().setAll(selectedTool.getFeedbackNode());
            onHover(lastMouseEvent);
        });
    }

    boolean isGestureActive() {
        return activeTool != null;
    }

    void cancelGesture() {
        if (activeTool != null) activeTool.onCancel();
        activeTool = null;
    }

    private void onPress(MouseEvent event) {
        canvas.requestFocus();
        if (isGestureActive() || panAnchor != null || !hasImage.getValue()) return;
        button = event.getButton();
        if (button == MouseButton.MIDDLE || panMode.get()) {
            panAnchor = new Point2D(event.getX(), event.getY());
        } else if (button == MouseButton.PRIMARY || button == MouseButton.SECONDARY) {
            activeTool = tool.get();
            activeTool.onPress(toPointerState(event));
        }
        onHover(event);
    }

    private void onDrag(MouseEvent event) {
        lastMouseEvent = event;
        Point2D from = panAnchor;
        if (from != null) {
            panAnchor = new Point2D(event.getX(), event.getY());
            canvas.updateViewport(current -> current.panBy(event.getX() - from.getX(), event.getY() - from.getY()));
        } else if (activeTool != null) {
            activeTool.onDrag(toPointerState(event));
        }
        onHover(event);
    }

    private void onRelease(MouseEvent event) {
        if (event.getButton() != button) return;
        Tool releasedTool = activeTool;
        PointerState releasePointer = toPointerState(event);
        activeTool = null;
        panAnchor = null;
        if (releasedTool != null) releasedTool.onRelease(releasePointer);
        onHover(canvas.contains(event.getX(), event.getY()) ? event : null);
    }

    private void onHover(@Nullable MouseEvent event) {
        lastMouseEvent = event;
        boolean panning = panAnchor != null || (panMode.get() && !isGestureActive());
        pointer.set(Optional.ofNullable(event).filter(_ -> hasImage.getValue()).map(this::toPointerState));
        pointer.get().ifPresent(tool.get()::onHover);
        feedback.setVisible(pointer.get().isPresent() && !panning);
        if (pointer.get().isEmpty()) canvas.setCursor(Cursor.DEFAULT);
        else if (panning) canvas.setCursor(panAnchor == null ? Cursor.OPEN_HAND : Cursor.CLOSED_HAND);
        else canvas.setCursor(tool.get().getCursor());
    }

    /** Vertical scrolling zooms. Horizontal, Shift-modified and touch-screen scrolling pans. */
    private void onScroll(ScrollEvent event) {
        if (event.isAltDown()) return;
        event.consume();
        if (event.isShiftDown() || event.isDirect() || Math.abs(event.getDeltaX()) > Math.abs(event.getDeltaY())) {
            canvas.updateViewport(current -> current.panBy(event.getDeltaX(), event.getDeltaY()));
        } else if (!event.isInertia()) {
            double factor = Math.pow(ZOOM_PER_SCROLL_UNIT, event.getDeltaY());
            canvas.updateViewport(current -> current.zoomBy(factor, event.getX(), event.getY()));
        }
    }

    private void onPinch(ZoomEvent event) {
        double factor = event.getZoomFactor();
        // The comparison also rejects NaN, which would permanently corrupt the viewport.
        if (factor > 0) canvas.updateViewport(current -> current.zoomBy(factor, event.getX(), event.getY()));
    }

    private void onKeyPressed(KeyEvent event) {
        tool.get().onKeyPressed(event);
        if (event.isConsumed() || !event.getCode().isArrowKey()) return;
        event.consume();
        canvas.updateViewport(current -> switch (event.getCode()) {
            case LEFT -> current.panBy(ARROW_KEY_PAN_DISTANCE, 0);
            case RIGHT -> current.panBy(-ARROW_KEY_PAN_DISTANCE, 0);
            case UP -> current.panBy(0, ARROW_KEY_PAN_DISTANCE);
            default -> current.panBy(0, -ARROW_KEY_PAN_DISTANCE);
        });
    }

    private PointerState toPointerState(MouseEvent event) {
        Viewport current = canvas.viewportProperty().getValue();
        boolean secondary = button == MouseButton.SECONDARY && isGestureActive();
        return new PointerState(
                current.toImageX(event.getX()),
                current.toImageY(event.getY()),
                secondary,
                event.isShiftDown(),
                event.isAltDown());
    }

    private static final class NoTool implements Tool {
        @Override
        public void onPress(PointerState pointer) {}

        @Override
        public String getHint() {
            return "";
        }
    }
}
