package figment.studio.controller;

import figment.studio.task.SerialTaskQueue;
import figment.studio.task.Task;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * State machine that runs user actions in input order, and defers an action until the mask that it needs exists. It
 * guarantees that Enter, pressed during or just after a stroke, accepts that stroke's mask and not an earlier one.
 *
 * <pre>
 * State          Event                                         Next state
 * IDLE           an action is submitted                        RUNNING
 * RUNNING        the action returns and the queue is empty     IDLE
 * RUNNING        the action needs a mask that is pending       AWAITING_MASK
 * RUNNING        the action calls awaitTask                    AWAITING_TASK
 * AWAITING_MASK  onMaskDelivered                               RUNNING (the deferred action first)
 * AWAITING_TASK  the task succeeds, fails or the user cancels  RUNNING (its callback first)
 * </pre>
 *
 * <p>An action submitted in any state other than {@code IDLE} is queued. Confined to the JavaFX thread.
 */
final class ActionSequencer {
    private final PendingEdits pendingEdits;
    private final Deque<Runnable> queuedActions = new ArrayDeque<>();
    private Phase phase = Phase.IDLE;

    ActionSequencer(PendingEdits pendingEdits) {
        this.pendingEdits = pendingEdits;
    }

    Phase getPhase() {
        return phase;
    }

    /** Runs {@code action} after all earlier actions; synchronously if the sequencer is idle. */
    void submit(Runnable action) {
        queuedActions.add(action);
        runQueuedActions();
    }

    /** Like {@link #submit}, but first commits the stroke in progress. Does not wait for its mask. */
    void submitAfterStroke(Runnable action) {
        submit(() -> {
            pendingEdits.commitStroke();
            action.run();
        });
    }

    /** Like {@link #submitAfterStroke}, but also waits until the last edit has its mask and is stored in the project. */
    void submitAfterMask(Runnable action) {
        submitAfterStroke(() -> {
            if (pendingEdits.isMaskPending()) {
                suspend(Phase.AWAITING_MASK);
                queuedActions.addFirst(action);
            } else {
                action.run();
            }
        });
    }

    /** Signals that the current edit has its mask. Ignored unless an action is waiting for it. */
    void onMaskDelivered() {
        if (phase == Phase.AWAITING_MASK) resume();
    }

    /**
     * Extends the running action until {@code task} has ended and one of the two callbacks has run.
     *
     * @throws IllegalStateException if not called from a running action
     */
    <T> void awaitTask(SerialTaskQueue queue, Task<T> task, Consumer<T> onSuccess, Consumer<Throwable> onFailure) {
        suspend(Phase.AWAITING_TASK);
        queue.submit(
                task,
                result -> onTaskEnded(() -> onSuccess.accept(result)),
                failure -> onTaskEnded(() -> onFailure.accept(failure)));
    }

    private void onTaskEnded(Runnable callback) {
        queuedActions.addFirst(callback);
        resume();
    }

    private void suspend(Phase awaitingPhase) {
        if (phase != Phase.RUNNING)
            throw new IllegalStateException("phase must be RUNNING to enter " + awaitingPhase + ", but is " + phase);
        phase = awaitingPhase;
    }

    private void resume() {
        phase = Phase.IDLE;
        runQueuedActions();
    }

    private void runQueuedActions() {
        if (phase != Phase.IDLE) return;
        phase = Phase.RUNNING;
        try {
            while (phase == Phase.RUNNING && !queuedActions.isEmpty())
                queuedActions.remove().run();
        } finally {
            if (phase == Phase.RUNNING) phase = Phase.IDLE;
        }
    }

    /** The states of the machine. */
    enum Phase {
        IDLE,
        RUNNING,
        AWAITING_MASK,
        AWAITING_TASK
    }

    /** The unfinished edits of the open image. */
    interface PendingEdits {
        /** Records the stroke in progress, if any, as an edit, and starts inference for it. */
        void commitStroke();

        /** Whether inference for the current edit has yet to deliver its mask. */
        boolean isMaskPending();
    }
}
