package figment.studio.view.inference.iteration;

import figment.studio.controller.IterationPlaybackController;
import figment.studio.model.CellOverlay;
import figment.studio.model.IterationSnapshot;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.FixedLayoutText;
import figment.studio.view.control.PanelControls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.HBox;

/**
 * A canvas caption that marks a preview of an intermediate iteration, and explains the colors of the active overlays.
 */
public final class IterationCaption extends HBox {
    private final IterationPlaybackController playbackController;
    private final ObservableValue<Set<CellOverlay>> overlays;
    private final FixedLayoutText text = PanelControls.withId(new FixedLayoutText(), "iteration-caption");
    private final Node exitPreviewButton;

    public IterationCaption(
            IterationPlaybackController playbackController, ObservableValue<Set<CellOverlay>> overlays) {
        this.playbackController = playbackController;
        this.overlays = overlays;
        getStyleClass().addAll("canvas-card", "viewer", "iteration-caption");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        text.setMaxWidth(520);
        exitPreviewButton =
                CommandControls.createButton(Command.of("Back to the mask", playbackController::showFinalResult));
        exitPreviewButton.setFocusTraversable(false);
        getChildren().addAll(text, exitPreviewButton);
        Stream.of(
                        playbackController.snapshotProperty(),
                        playbackController.recordingBeforeConstraintProperty(),
                        overlays)
                .forEach(value -> value.subscribe(_ -> refresh()));
    }

    private void refresh() {
        List<String> phrases = new ArrayList<>();
        Optional<IterationSnapshot> snapshot =
                playbackController.snapshotProperty().getValue();
        snapshot.filter(current -> !current.isFinal())
                .map(IterationCaption::describePreview)
                .ifPresent(phrases::add);
        if (playbackController.recordingBeforeConstraintProperty().getValue().isPresent())
            phrases.add("green: beliefs changed by the pin");
        PanelControls.setDisplayed(exitPreviewButton, !phrases.isEmpty());
        setMouseTransparent(phrases.isEmpty());
        boolean converged = snapshot.filter(current ->
                        current.isFinal() && current.getChangedCells().isEmpty())
                .isPresent();
        for (CellOverlay overlay : CellOverlay.values()) {
            if (overlays.getValue().contains(overlay) && !(converged && overlay == CellOverlay.CHANGES))
                phrases.add(overlay.shortDescription());
        }
        String line = String.join(" · ", phrases);
        // The caption is sized to its text. Digits have equal widths, so only a change of length requires layout.
        if (line.length() != text.getText().length()) text.requestLayout();
        text.setText(line);
        setVisible(snapshot.isPresent() && !phrases.isEmpty());
    }

    private static String describePreview(IterationSnapshot snapshot) {
        if (snapshot.iteration() == 0) return "Preview of unary potentials only";
        return "Preview of iteration " + snapshot.iteration()
                + (snapshot.recording().isTrial() ? " with trial settings" : "");
    }
}
