package figment.studio.task;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The observable progress and the cancel action of a running task. */
public final class TaskProgress {
    private final ObjectProperty<Update> update;
    private final AtomicReference<@Nullable Update> pendingUpdate = new AtomicReference<>();
    private final Executor uiExecutor;
    private final Runnable cancelAction;

    TaskProgress(String title, Executor uiExecutor, Runnable cancelAction) {
        this.update = new SimpleObjectProperty<>(new Update(title, -1));
        this.uiExecutor = uiExecutor;
        this.cancelAction = cancelAction;
    }

    public ObservableValue<Update> updateProperty() {
        return update;
    }

    public void cancel() {
        cancelAction.run();
    }

    /** May be called from any thread at any rate. Reports are coalesced, so that only the latest is published. */
    void reportProgress(String text, double fraction) {
        if (pendingUpdate.getAndSet(new Update(text, fraction)) == null)
            uiExecutor.execute(() -> update.set(pendingUpdate.getAndSet(null)));
    }

    /**
     * A progress report.
     *
     * @param fraction completed fraction in [0, 1], or negative before the first report
     */
    public record Update(String text, double fraction) {}
}
