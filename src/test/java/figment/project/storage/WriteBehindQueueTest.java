package figment.project.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.format.FileException;
import figment.project.SaveListener;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class WriteBehindQueueTest {
    private static final long TIMEOUT_SECONDS = 60;

    private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
    private final List<String> writtenKeys = new CopyOnWriteArrayList<>();
    private final AtomicBoolean isFailing = new AtomicBoolean(true);

    @Test
    void everyKindOfFailureIsReportedOnceAndItsWriteIsKept() throws InterruptedException {
        try (WriteBehindQueue queue = new WriteBehindQueue(() -> {}, () -> Path.of("project"))) {
            queue.addListener(new SaveListener() {
                @Override
                public void onFailure(FileException failure) {
                    events.add(failure.getMessage());
                }

                @Override
                public void onRecovery() {
                    events.add("recovered");
                }
            });
            queue.submit("a", createWrite("a", () -> {
                throw new IllegalStateException("encoder failed");
            }));
            assertThat(events.poll(TIMEOUT_SECONDS, TimeUnit.SECONDS))
                    .startsWith("project: ")
                    .contains("encoder failed");

            queue.submit("b", createWrite("b", () -> {
                throw new OutOfMemoryError();
            }));
            queue.submit("c", () -> writtenKeys.add("c"));
            assertThatThrownBy(queue::flush).isInstanceOf(FileException.class);
            assertThat(events.remove()).contains("-Xmx");
            assertThat(writtenKeys).containsExactly("c");

            isFailing.set(false);
            queue.flush();
            assertThat(writtenKeys).containsExactlyInAnyOrder("a", "b", "c");
            assertThat(events).containsExactly("recovered");
        }
    }

    private Runnable createWrite(String key, Runnable failure) {
        return () -> {
            if (isFailing.get()) failure.run();
            writtenKeys.add(key);
        };
    }
}
