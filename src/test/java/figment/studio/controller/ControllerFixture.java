package figment.studio.controller;

import figment.format.NamedFile;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Trimap;
import figment.project.Project;
import figment.studio.model.DisplayedSegmentation;
import figment.studio.model.Notification;
import figment.studio.model.StudioModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Runs the controllers without a window or threads. The test decides when each task and each callback runs. */
final class ControllerFixture implements AutoCloseable {
    private final Queue<Runnable> uiCallbacks = new ConcurrentLinkedQueue<>();
    private final List<Runnable> workerTasks = new ArrayList<>();
    private final List<Runnable> debounceTimers = new ArrayList<>();
    private final Controllers controllers = Controllers.create(uiCallbacks::add, workerTasks::add, debounceTimers::add);

    /** Opens the project at {@code path}, and runs all resulting tasks. */
    static ControllerFixture open(Path path) {
        ControllerFixture fixture = new ControllerFixture();
        fixture.controllers.projectController().openProject(path);
        fixture.runUntilIdle();
        return fixture;
    }

    Controllers getControllers() {
        return controllers;
    }

    StudioModel getModel() {
        return controllers.model();
    }

    /** Runs the submitted tasks, but does not deliver their results. */
    void runWorkerTasks() {
        while (!workerTasks.isEmpty()) workerTasks.removeFirst().run();
    }

    void runUiCallbacks() {
        while (!uiCallbacks.isEmpty()) uiCallbacks.remove().run();
    }

    void runUntilIdle() {
        while (!workerTasks.isEmpty() || !uiCallbacks.isEmpty()) {
            runWorkerTasks();
            runUiCallbacks();
        }
    }

    /** Simulates a pause in painting, and runs all resulting tasks. */
    void expireDebounceTimers() {
        uiCallbacks.addAll(debounceTimers);
        debounceTimers.clear();
        runUntilIdle();
    }

    /** Runs one randomly chosen task or the next callback, to simulate thread interleaving. */
    void runRandomStep(Random random) {
        if (random.nextBoolean() && !workerTasks.isEmpty())
            workerTasks.remove(random.nextInt(workerTasks.size())).run();
        else if (!uiCallbacks.isEmpty()) uiCallbacks.remove().run();
    }

    /** Paints one brush click, and leaves its inference pending. */
    void clickBrush(double x, double y, Label label) {
        controllers.editController().extendStroke(Capsule.disc(x, y, 6), label);
        controllers.editController().finishStroke();
    }

    Project getProject() {
        return getModel().projectProperty().getValue().orElseThrow();
    }

    NamedFile getEntry(int index) {
        return getProject().images().list().get(index);
    }

    String getOpenImageName() {
        return getModel().imageProperty().getValue().orElseThrow().entry().name();
    }

    Trimap getStrokes() {
        return getModel().strokesProperty().getValue().orElseThrow();
    }

    DisplayedSegmentation getFinalResult() {
        return getModel().finalResultProperty().getValue().orElseThrow();
    }

    Mask getMask() {
        return getFinalResult().mask();
    }

    Mask getDisplayedMask() {
        return getModel().displayedResultProperty().getValue().orElseThrow().mask();
    }

    Mask getSavedMask(int index) {
        return getProject().annotations().read(getEntry(index)).mask().orElseThrow();
    }

    int getTrainingExampleCount() {
        return getModel().modelProperty().getValue().orElseThrow().exampleCount();
    }

    List<String> getNotificationTexts() {
        return getModel().getNotifications().stream().map(Notification::text).toList();
    }

    @Override
    public void close() {
        controllers.projectController().closeProject(() -> {});
        runUntilIdle();
    }
}
