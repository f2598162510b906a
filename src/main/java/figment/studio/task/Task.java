package figment.studio.task;

import figment.job.Job;
import java.io.IOException;

/** A computation or I/O operation that runs on a worker thread. */
@FunctionalInterface
public interface Task<T> {
    T run(Job job) throws IOException;
}
