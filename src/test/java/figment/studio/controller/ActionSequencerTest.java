package figment.studio.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import figment.studio.controller.ActionSequencer.Phase;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.Task;
import figment.studio.task.TaskScheduler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests each transition of the state machine, with stubbed edits and manually stepped executors. */
class ActionSequencerTest {
    private final List<String> events = new ArrayList<>();
    private final Deque<Runnable> executorTasks = new ArrayDeque<>();
    private final TaskScheduler scheduler = new TaskScheduler(executorTasks::add, executorTasks::add, failure -> {
        throw new AssertionError(failure);
    });
    private final SerialTaskQueue queue = scheduler.createInteractiveQueue("Test task");
    private final StubEdits edits = new StubEdits();
    private final ActionSequencer sequencer = new ActionSequencer(edits);

    @Test
    void runsActionSynchronouslyWhenIdle() {
        sequencer.submit(() -> events.add(sequencer.getPhase().name()));

        assertState(Phase.IDLE, "RUNNING");
    }

    @Test
    void queuesNestedActionUntilOuterActionReturns() {
        sequencer.submit(() -> {
            sequencer.submit(createAction("inner"));
            events.add("outer");
        });

        assertState(Phase.IDLE, "outer", "inner");
    }

    @Test
    void doesNotWaitWhenNoMaskIsPending() {
        sequencer.submitAfterMask(createAction("accept"));

        assertState(Phase.IDLE, "accept");
    }

    @Test
    void acceptDuringStrokeCommitsStrokeAndWaitsForItsMask() {
        edits.strokeActive = true;
        sequencer.submitAfterMask(createAction("accept"));
        sequencer.submit(createAction("next"));
        assertState(Phase.AWAITING_MASK, "commit");

        deliverMask();
        assertState(Phase.IDLE, "commit", "accept", "next");
    }

    @Test
    void eachAcceptWaitsForMaskOfPrecedingStroke() {
        for (String name : List.of("first accept", "second accept")) {
            sequencer.submit(() -> edits.strokeActive = true);
            sequencer.submitAfterMask(createAction(name));
        }

        deliverMask();
        assertState(Phase.AWAITING_MASK, "commit", "first accept", "commit");

        deliverMask();
        assertState(Phase.IDLE, "commit", "first accept", "commit", "second accept");
    }

    @Test
    void submitAfterStrokeCommitsStrokeWithoutWaitingForMask() {
        edits.strokeActive = true;
        sequencer.submitAfterStroke(createAction("undo"));

        assertState(Phase.IDLE, "commit", "undo");
    }

    @Test
    void taskCallbackRunsBeforeQueuedActions() {
        sequencer.submit(() -> awaitTask(_ -> "result"));
        sequencer.submit(createAction("next"));
        assertState(Phase.AWAITING_TASK);

        runExecutorTasks();
        assertState(Phase.IDLE, "result", "next");
    }

    @Test
    void resumesAfterTaskFailure() {
        sequencer.submit(() -> awaitTask(_ -> {
            throw new ArithmeticException();
        }));
        sequencer.submit(createAction("next"));

        runExecutorTasks();
        assertState(Phase.IDLE, "ArithmeticException", "next");
    }

    @Test
    void resumesAfterUserCancelsTask() {
        sequencer.submit(() -> awaitTask(_ -> "result"));
        sequencer.submit(createAction("next"));

        scheduler.getRunningTasks().getFirst().cancel();
        runExecutorTasks();
        assertState(Phase.IDLE, "CancellationException", "next");
    }

    @Test
    void ignoresMaskDeliveryUnlessAwaitingMask() {
        deliverMask();
        assertState(Phase.IDLE);

        sequencer.submit(() -> awaitTask(_ -> "result"));
        sequencer.submit(createAction("next"));
        deliverMask();
        assertState(Phase.AWAITING_TASK);
    }

    @Test
    void deferredActionCanAwaitTask() {
        edits.maskPending = true;
        sequencer.submitAfterMask(() -> awaitTask(_ -> "result"));
        sequencer.submit(createAction("next"));

        deliverMask();
        assertState(Phase.AWAITING_TASK);

        runExecutorTasks();
        assertState(Phase.IDLE, "result", "next");
    }

    @Test
    void returnsToIdleWhenActionThrows() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sequencer.submit(() -> {
                    throw new IllegalArgumentException();
                }));

        sequencer.submit(createAction("next"));
        assertState(Phase.IDLE, "next");
    }

    @Test
    void rejectsAwaitTaskOutsideAction() {
        assertThatIllegalStateException()
                .isThrownBy(() -> awaitTask(_ -> "result"))
                .withMessage("phase must be RUNNING to enter AWAITING_TASK, but is IDLE");
    }

    private Runnable createAction(String event) {
        return () -> events.add(event);
    }

    private void awaitTask(Task<String> task) {
        sequencer.awaitTask(
                queue,
                task,
                events::add,
                failure -> events.add(failure.getClass().getSimpleName()));
    }

    private void deliverMask() {
        edits.maskPending = false;
        sequencer.onMaskDelivered();
    }

    private void runExecutorTasks() {
        while (!executorTasks.isEmpty()) executorTasks.remove().run();
    }

    private void assertState(Phase expectedPhase, String... expectedEvents) {
        assertThat(sequencer.getPhase()).isEqualTo(expectedPhase);
        assertThat(events).containsExactly(expectedEvents);
    }

    private final class StubEdits implements ActionSequencer.PendingEdits {
        private boolean strokeActive;
        private boolean maskPending;

        @Override
        public void commitStroke() {
            if (!strokeActive) return;
            strokeActive = false;
            maskPending = true;
            events.add("commit");
        }

        @Override
        public boolean isMaskPending() {
            return maskPending;
        }
    }
}
