package figment.studio.view.editor.canvas;

import figment.image.BoundingBox;
import figment.image.Size;
import figment.studio.model.DisplaySettings;
import figment.studio.model.StudioModel;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.stage.Window;

/** Displays the open image as a stack of layers that share one viewport, and holds the selected tool. */
public final class ImageCanvas extends Region {
    /** Margin around a focus region, as a multiple of its width. It is clipped to the image. */
    private static final int FOCUS_MARGIN_FACTOR = 3;

    private final ObjectProperty<Viewport> viewport =
            new SimpleObjectProperty<>(Viewport.fitImage(new Size(1, 1), 1, 1, 1));
    private final ObservableValue<Number> renderScale = sceneProperty()
            .flatMap(Scene::windowProperty)
            .flatMap(Window::renderScaleXProperty)
            .orElse(1);
    private final Group imageLayers = new Group();
    private final Group overlays = new Group();
    private final Group feedback = new Group();
    private final CanvasInputHandler inputHandler;

    /** Whether the image is refitted when the canvas is resized. Cleared by zooming or panning. */
    private boolean autoFit = true;

    public ImageCanvas(StudioModel model, DisplaySettings display) {
        getStyleClass().add("image-canvas");
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setAccessibleText("The image, with its strokes and mask");
        setFocusTraversable(true);
        setMinSize(200, 120);
        for (Group group : new Group[] {imageLayers, overlays, feedback}) {
            group.setManaged(false);
            group.setAutoSizeChildren(false);
            group.setMouseTransparent(true);
            getChildren().add(group);
        }
        overlays.visibleProperty().bind(display.overlaysHiddenProperty().not());
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(widthProperty());
        clip.heightProperty().bind(heightProperty());
        setClip(clip);
        inputHandler = new CanvasInputHandler(this, feedback, model.hasImageProperty());
        layoutBoundsProperty().subscribe((_, _) -> onResized());
        renderScale.subscribe((_, _) -> onResized());
        model.imageProperty().subscribe(image -> {
            inputHandler.cancelGesture();
            image.ifPresent(openImage -> resetViewport(
                    openImage.image().size(), model.focusRegionProperty().getValue()));
        });
    }

    public ObservableValue<Viewport> viewportProperty() {
        return viewport;
    }

    /** Adds a layer below all overlays, which stays visible when they are hidden. */
    public void addImageLayer(Node layer) {
        imageLayers.getChildren().add(layer);
    }

    /** Adds an overlay on top of the existing ones. */
    public void addOverlay(Node layer) {
        overlays.getChildren().add(layer);
    }

    public ObjectProperty<Tool> toolProperty() {
        return inputHandler.tool;
    }

    /** The pointer state, or empty if the pointer is outside the canvas. */
    public ObservableValue<Optional<PointerState>> pointerProperty() {
        return inputHandler.pointer;
    }

    /** While true (for example while Space is held), dragging pans the image. */
    public BooleanProperty panModeProperty() {
        return inputHandler.panMode;
    }

    public boolean isGestureActive() {
        return inputHandler.isGestureActive();
    }

    public void cancelGesture() {
        inputHandler.cancelGesture();
    }

    public void zoomToFit() {
        autoFit = true;
        viewport.set(Viewport.fitImage(
                viewport.get().imageSize(),
                getWidth(),
                getHeight(),
                renderScale.getValue().doubleValue()));
    }

    public void zoomToActualPixels() {
        zoomBy(1 / viewport.get().zoom());
    }

    /** Zooms about the pointer or, if it is outside the canvas, about the center. */
    public void zoomBy(double factor) {
        updateViewport(current -> inputHandler
                .pointer
                .get()
                .map(pointer -> current.zoomBy(factor, current.toCanvasX(pointer.x()), current.toCanvasY(pointer.y())))
                .orElseGet(() -> current.zoomBy(factor, current.width() / 2, current.height() / 2)));
    }

    /** Centers {@code area}, in image coordinates, unless it is already partly visible. */
    public void scrollIntoView(BoundingBox area) {
        if (!viewport.get().getVisibleBounds().intersection(area).isEmpty()) return;
        updateViewport(current -> current.panBy(
                current.width() / 2 - current.toCanvasX(area.x() + area.width() / 2.0),
                current.height() / 2 - current.toCanvasY(area.y() + area.height() / 2.0)));
    }

    /** Applies a zoom or pan, and disables automatic fitting. */
    public void updateViewport(UnaryOperator<Viewport> change) {
        autoFit = false;
        viewport.set(change.apply(viewport.get()));
    }

    private void resetViewport(Size size, Optional<BoundingBox> focusRegion) {
        autoFit = focusRegion.isEmpty();
        Viewport fittedViewport = Viewport.fitImage(
                size, getWidth(), getHeight(), renderScale.getValue().doubleValue());
        viewport.set(focusRegion
                .map(area -> fittedViewport.fitTo(
                        area.expand(FOCUS_MARGIN_FACTOR * area.width()).intersection(size.bounds())))
                .orElse(fittedViewport));
    }

    private void onResized() {
        if (autoFit) zoomToFit();
        else
            updateViewport(current -> current.withCanvasSize(
                    getWidth(), getHeight(), renderScale.getValue().doubleValue()));
    }
}
