package figment.studio.task;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;

/** An executor that buffers tasks while paused, and forwards them in submission order on resume. */
public final class PausableExecutor implements Executor {
    private final Executor delegate;
    private final List<Runnable> pendingTasks = new ArrayList<>();
    private boolean paused;

    /** Creates an executor that is not paused. */
    public PausableExecutor(Executor delegate) {
        this.delegate = delegate;
    }

    public synchronized void pause() {
        paused = true;
    }

    public synchronized void resume() {
        paused = false;
        while (!pendingTasks.isEmpty()) delegate.execute(pendingTasks.removeFirst());
    }

    @Override
    public synchronized void execute(Runnable task) {
        if (paused) pendingTasks.add(task);
        else delegate.execute(task);
    }
}
