package figment.studio.view.window;

import figment.format.NamedFile;
import figment.studio.model.ImageListQuery;
import figment.studio.model.StudioModel;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.Icon;
import java.util.OptionalDouble;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;

/**
 * Shows a prediction's estimated IoU in percent, with an icon if the prediction is from an older model. It is blank if
 * the image has no prediction.
 */
public final class ConfidenceLabel extends Label {
    private static final PseudoClass LOW_CONFIDENCE = PseudoClass.getPseudoClass("low-confidence");
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");

    private final StudioModel model;

    public ConfidenceLabel(StudioModel model) {
        this.model = model;
        getStyleClass().add("confidence");
        setMinWidth(USE_PREF_SIZE);
    }

    public void update(NamedFile entry) {
        OptionalDouble confidence = model.getConfidence(entry);
        boolean stale = model.isPredictionStale(entry);
        String fallbackText = model.findPrediction(entry).isPresent() ? "unknown" : "";
        setText(confidence.isPresent() ? DisplayFormats.formatWholePercent(confidence.getAsDouble()) : fallbackText);
        setGraphic(stale ? Icon.STALE.createNode() : null);
        setAccessibleText(
                (confidence.isPresent() ? "confidence " + getText() : "confidence unknown") + (stale ? ", stale" : ""));
        pseudoClassStateChanged(LOW_CONFIDENCE, confidence.orElse(1) < ImageListQuery.HIGH_CONFIDENCE_THRESHOLD);
        pseudoClassStateChanged(STALE, stale);
    }
}
