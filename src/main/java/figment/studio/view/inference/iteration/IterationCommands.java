package figment.studio.view.inference.iteration;

import figment.format.Disk;
import figment.format.FileException;
import figment.project.Project;
import figment.studio.controller.IterationPlaybackController;
import figment.studio.controller.NotificationController;
import figment.studio.model.CellOverlay;
import figment.studio.model.DisplaySettings;
import figment.studio.model.OpenImage;
import figment.studio.model.RecordedInference;
import figment.studio.model.StudioModel;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.control.Icon;
import figment.studio.view.control.MenuName;
import figment.studio.view.control.PlaybackTimer;
import figment.studio.view.editor.layer.IterationGifWriter;
import figment.studio.view.window.FileDialogs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.BooleanProperty;
import javafx.util.Duration;

/** Registers the commands of the iteration viewer (playback, overlays, GIF export) and runs the playback timer. */
public final class IterationCommands {
    private static final Duration STEP_INTERVAL = Duration.millis(320);

    final Command stepBackward;
    final Command togglePlayback;
    final Command stepForward;
    final Command replayAfterStroke;
    final Command saveGif;
    final List<Command> overlayToggles;
    private final StudioModel model;
    private final DisplaySettings display;
    private final BooleanProperty panelOpen;
    private final FileDialogs fileDialogs;
    private final NotificationController notificationController;
    private final IterationPlaybackController playbackController;
    private final SerialTaskQueue saveQueue;

    public IterationCommands(
            CommandRegistry commands,
            StudioModel model,
            TaskScheduler scheduler,
            DisplaySettings display,
            BooleanProperty panelOpen,
            FileDialogs fileDialogs,
            IterationPlaybackController playbackController,
            NotificationController notificationController) {
        this.model = model;
        this.display = display;
        this.panelOpen = panelOpen;
        this.fileDialogs = fileDialogs;
        this.notificationController = notificationController;
        this.playbackController = playbackController;
        saveQueue = scheduler.createBackgroundQueue("Saving the iterations");
        stepBackward = createPanelCommand("Step _back", () -> playbackController.stepIterations(-1))
                .withIcon(Icon.STEP_BACK)
                .withShortcuts("Comma");
        togglePlayback = createPanelCommand("_Play or pause", playbackController::togglePlayback)
                .withIcon(Icon.PLAY)
                .withShortcuts("P");
        stepForward = createPanelCommand("Step _forward", () -> playbackController.stepIterations(1))
                .withIcon(Icon.STEP_FORWARD)
                .withShortcuts("Period");
        replayAfterStroke = Command.createToggle(
                        "_Replay after each stroke", playbackController.replayAfterStrokeProperty())
                .withIcon(Icon.REPEAT);
        saveGif = Command.of("Save as _GIF…", this::exportGif)
                .withIcon(Icon.FILM)
                .withHelp("Save the iterations as an animation, with the active overlays.")
                .enabledWhen(playbackController.snapshotProperty().map(Optional::isPresent));
        overlayToggles = Arrays.stream(CellOverlay.values())
                .map(this::createOverlayToggle)
                .toList();
        commands.add(MenuName.ITERATIONS, togglePlayback, stepBackward, stepForward, replayAfterStroke);
        commands.add(MenuName.ITERATIONS, overlayToggles.toArray(Command[]::new));
        commands.add(MenuName.ITERATIONS, saveGif);

        PlaybackTimer.runWhilePlaying(
                playbackController.playingProperty(), STEP_INTERVAL, playbackController::advancePlayback);
    }

    /** Creates a command that opens the iteration panel before it runs {@code action}. */
    private Command createPanelCommand(String name, Runnable action) {
        return Command.of(name, () -> {
                    panelOpen.set(true);
                    action.run();
                })
                .enabledWhen(model.hasImageProperty());
    }

    private Command createOverlayToggle(CellOverlay overlay) {
        return createPanelCommand(overlay.title(), () -> display.toggleCellOverlay(overlay))
                .withHelp(overlay.description())
                .selectedWhen(display.cellOverlaysProperty().map(overlays -> overlays.contains(overlay)));
    }

    private void exportGif() {
        OpenImage image = model.imageProperty().getValue().orElseThrow();
        RecordedInference recording =
                playbackController.snapshotProperty().getValue().orElseThrow().recording();
        Set<CellOverlay> overlays = display.cellOverlaysProperty().get();
        Project project = model.projectProperty().getValue().orElseThrow();
        fileDialogs
                .chooseFileToSave(
                        "Save the iterations", Disk.getFileName(image.entry().file()) + "-iterations.gif")
                .ifPresent(file -> saveQueue.submit(
                        job -> IterationGifWriter.writeGif(
                                requireNotProjectImage(file, project), image.image(), recording, overlays, job),
                        savedFile -> notificationController.showInfo("Saved the iterations to " + savedFile)));
    }

    private static Path requireNotProjectImage(Path file, Project project) {
        Path realPath = Disk.toRealPath(file);
        if (Files.exists(file)
                && project.images().list().stream()
                        .anyMatch(entry -> Disk.toRealPath(entry.file()).equals(realPath))) {
            throw new FileException(file, "is one of the project's images; choose another name");
        }
        return file;
    }
}
