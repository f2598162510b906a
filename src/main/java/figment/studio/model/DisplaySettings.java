package figment.studio.model;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Display options of the canvas. They affect no result or project file, so views may set them directly. */
public final class DisplaySettings {
    private final ObjectProperty<MaskView> maskView = new SimpleObjectProperty<>(MaskView.TINT);
    private final DoubleProperty opacity = new SimpleDoubleProperty(MaskView.TINT.defaultOpacity());
    private final DoubleProperty brightness = new SimpleDoubleProperty();
    private final DoubleProperty contrast = new SimpleDoubleProperty();
    private final BooleanProperty strokesVisible = new SimpleBooleanProperty(true);
    private final BooleanProperty overlaysHidden = new SimpleBooleanProperty();
    private final BooleanProperty darkTheme = new SimpleBooleanProperty(true);

    private final ObjectProperty<Set<CellOverlay>> cellOverlays =
            new SimpleObjectProperty<>(Set.of(CellOverlay.CHANGES));

    public DisplaySettings() {
        Map<MaskView, Double> opacityByView = new EnumMap<>(MaskView.class);
        maskView.subscribe((oldView, newView) -> {
            opacityByView.put(oldView, opacity.get());
            opacity.set(opacityByView.getOrDefault(newView, newView.defaultOpacity()));
        });
    }

    public ObjectProperty<MaskView> maskViewProperty() {
        return maskView;
    }

    /** Opacity of the current mask view, in [0, 1]. Each view keeps its own value. */
    public DoubleProperty opacityProperty() {
        return opacity;
    }

    /** Brightness adjustment, in [-1, 1]. */
    public DoubleProperty brightnessProperty() {
        return brightness;
    }

    /** Contrast adjustment, in [-1, 1]. */
    public DoubleProperty contrastProperty() {
        return contrast;
    }

    public BooleanProperty strokesVisibleProperty() {
        return strokesVisible;
    }

    public BooleanProperty overlaysHiddenProperty() {
        return overlaysHidden;
    }

    public BooleanProperty darkThemeProperty() {
        return darkTheme;
    }

    /** The overlays drawn while the iteration viewer is open. */
    public ReadOnlyObjectProperty<Set<CellOverlay>> cellOverlaysProperty() {
        return cellOverlays;
    }

    public void toggleCellOverlay(CellOverlay overlay) {
        Set<CellOverlay> overlays = new HashSet<>(cellOverlays.get());
        if (!overlays.remove(overlay)) overlays.add(overlay);
        cellOverlays.set(Set.copyOf(overlays));
    }
}
