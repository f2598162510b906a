package figment.studio.view.inference.cover;

import figment.engine.borenstein.FragmentDetection;
import figment.format.io.MessageFormatting;
import figment.image.PatchConstraint;
import figment.image.Size;
import figment.studio.model.StudioModel;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.Icon;
import figment.studio.view.control.PanelControls;
import figment.studio.view.control.PatchView;
import figment.studio.view.control.PlaybackSlider;
import figment.studio.view.control.PlaybackTimer;
import figment.studio.view.control.SourceRegionPane;
import figment.studio.view.editor.canvas.PointerState;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** Steps through the construction of a fragment cover, and lists the detections that contain the inspected point. */
public final class CoverPanel extends StackPane {
    private static final Duration STEP_INTERVAL = Duration.millis(160);
    private static final int MAX_ROW_COUNT = 6;
    private static final int THUMBNAIL_SIZE = 46;

    private final StudioModel model;
    private final Supplier<SourceRegionPane> regionPaneFactory;
    private final CoverPlayback playback;
    private final PlaybackSlider slider;
    private final Label positionLabel = PanelControls.withId(PanelControls.createNote(""), "cover-step");
    private final Label summary = PanelControls.withId(PanelControls.createNote(""), "cover-point");
    private final VBox rows = PanelControls.withId(PanelControls.createColumn(), "cover-detections");
    private final BooleanProperty playing = new SimpleBooleanProperty();

    public CoverPanel(
            StudioModel model,
            Supplier<SourceRegionPane> regionPaneFactory,
            CoverPlayback playback,
            ObservableValue<Boolean> panelVisible) {
        this.model = model;
        this.regionPaneFactory = regionPaneFactory;
        this.playback = playback;
        slider = PanelControls.withId(new PlaybackSlider(playback::seekStep), "cover-slider");
        getChildren()
                .add(PanelControls.createScrollPage(
                        PanelControls.createHeading("Cover construction"),
                        createPlaybackControls(),
                        positionLabel,
                        PanelControls.createHeading("Fragments at the point"),
                        summary,
                        rows));
        getStyleClass().add("viewer");
        PlaybackTimer.runWhilePlaying(playing, STEP_INTERVAL, () -> {
            playback.advance();
            if (playback.isAtEnd()) playing.set(false);
        });
        playing.subscribe(isPlaying -> {
            if (isPlaying && playback.isAtEnd()) playback.seekStep(0);
            refresh();
        });
        panelVisible.subscribe(visible -> {
            if (!visible) playing.set(false);
        });
        Stream.of(playback.frameProperty(), playback.inspectedPointProperty())
                .forEach(value -> value.subscribe((_, _) -> refresh()));
    }

    private Node createPlaybackControls() {

        return PanelControls.createRow(
                PanelControls.withId(
                        CommandControls.createIconButton(Command.of("Previous step", () -> playback.moveBy(-1))
                                .withIcon(Icon.STEP_BACK)),
                        "cover-back"),
                CommandControls.createIconButton(
                        Command.createToggle("Play the cover", playing).withIcon(Icon.PLAY)),
                CommandControls.createIconButton(
                        Command.of("Next step", () -> playback.moveBy(1)).withIcon(Icon.STEP_FORWARD)),
                CommandControls.withDescription(
                        slider, "Step", "Each step adds one fragment to the cover, or removes one."));
    }

    private void refresh() {
        playback.frameProperty().getValue().ifPresent(frame -> {
            slider.setPosition(frame.step(), frame.lastStep());
            positionLabel.setText("Step " + frame.step() + " of " + frame.lastStep() + ": "
                    + MessageFormatting.formatCount(frame.detections().size(), "fragment") + " in the cover"
                    + (frame.step() < frame.lastStep() ? " so far." : "."));
            rows.getChildren().clear();
            playback.hoveredDetectionProperty().set(Optional.empty());
            summary.setText("Select the Inspect tool (I) and click the image.");
            playback.inspectedPointProperty()
                    .getValue()
                    .ifPresent(point -> model.imageProperty()
                            .getValue()
                            .ifPresent(image ->
                                    listDetections(frame, point, image.image().size())));
        });
    }

    private void listDetections(CoverPlayback.Frame frame, PointerState point, Size size) {
        List<FragmentDetection> overlapping = frame.detections().stream()
                .filter(detection -> detection.location().toBox(size).contains(point.x(), point.y()))
                .sorted(Comparator.comparingDouble(detection -> -detection.computeWeight()))
                .toList();
        Predicate<FragmentDetection> votesForObject = detection -> new PatchConstraint(
                                detection.location().toBox(size),
                                detection.fragment().mask())
                        .sampleMask(point.x(), point.y())
                > 0.5f;
        summary.setText(MessageFormatting.formatCount(overlapping.size(), "fragment") + " here, "
                + overlapping.stream().filter(votesForObject).count() + " for object."
                + (overlapping.size() > MAX_ROW_COUNT ? " Those with the highest weights are listed." : ""));
        // Each row decodes a training image, which is too slow during playback.
        if (!playing.get())
            overlapping.stream()
                    .limit(MAX_ROW_COUNT)
                    .forEach(detection -> rows.getChildren().add(createRow(detection, votesForObject.test(detection))));
    }

    private Node createRow(FragmentDetection detection, boolean votesForObject) {
        SourceRegionPane source = regionPaneFactory.get();
        source.setPrefWrapLength(THUMBNAIL_SIZE + 8);
        source.setRegions(List.of(
                new SourceRegionPane.CaptionedRegion(detection.fragment().source(), "source")));
        Label details = new Label(String.format(
                Locale.ROOT,
                "votes %s\nscore %.2f, threshold %.2f\nreliability %.1f",
                votesForObject ? "object" : "background",
                detection.score(),
                detection.fragment().threshold(),
                detection.fragment().reliability()));
        HBox row = PanelControls.withStyleClasses(
                PanelControls.createRow(
                        source,
                        new PatchView(THUMBNAIL_SIZE, detection.fragment().mask()),
                        details),
                "hypothesis");
        row.hoverProperty()
                .subscribe((_, hover) ->
                        playback.hoveredDetectionProperty().set(hover ? Optional.of(detection) : Optional.empty()));
        return row;
    }
}
