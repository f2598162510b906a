package figment.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JobTest {
    private static final long TIMEOUT_SECONDS = 60;

    @Test
    void nestedMapReturnsResultsInIndexOrder() {
        Job job = Job.parallel();
        List<List<Integer>> table = job.map(40, row -> job.map(25, column -> 25 * row + column));

        assertThat(table.stream().flatMap(List::stream))
                .containsExactlyElementsOf(IntStream.range(0, 1000).boxed().toList());
    }

    @Test
    void propagatesWorkerExceptionToCaller() {
        assertThatThrownBy(() -> Job.parallel().forEach(100, item -> {
                    if (item == 57) throw new IllegalStateException("item 57");
                }))
                .hasMessage("item 57");
    }

    @Test
    void cancellingDerivedJobStopsParentAtNextItem() {
        Job job = Job.serial();
        AtomicInteger completedCount = new AtomicInteger();

        assertThatThrownBy(() -> job.forEach(100, _ -> {
                    if (completedCount.incrementAndGet() == 3)
                        job.withProgressRange(0, 0.5).cancel();
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(completedCount).hasValue(3);
    }

    @Test
    void completedInnerLoopReleasesDataWhileAllWorkersAreBusy() {
        Job job = Job.parallel();
        Phaser barrier = new Phaser(WorkerPool.getProcessorCount());

        List<Boolean> collectedByThread = job.map(WorkerPool.getProcessorCount(), _ -> {
            awaitBarrier(barrier);
            WeakReference<int[]> data = runLoopOverNewArray(job);
            awaitBarrier(barrier);
            System.gc();
            boolean collected = data.refersTo(null);
            awaitBarrier(barrier);
            return collected;
        });

        assertThat(collectedByThread).containsOnly(true);
    }

    private static void awaitBarrier(Phaser barrier) {
        try {
            barrier.awaitAdvanceInterruptibly(barrier.arrive(), TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException | TimeoutException e) {
            throw new AssertionError("not all threads reached the barrier within " + TIMEOUT_SECONDS + " s", e);
        }
    }

    private static WeakReference<int[]> runLoopOverNewArray(Job job) {
        int[] data = new int[10];
        job.forEach(data.length, i -> data[i] = i);
        return new WeakReference<>(data);
    }
}
