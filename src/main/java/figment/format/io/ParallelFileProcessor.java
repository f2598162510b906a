package figment.format.io;

import figment.format.FileException;
import figment.format.ImageFile;
import figment.format.PageChannelSelection;
import figment.job.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Processes files in parallel within a heap budget. A {@link FileException} fails only its own item, and results are
 * delivered in input order.
 */
public final class ParallelFileProcessor {
    /** Estimated memory per pixel for a decoded image, its pyramid and derived planes. */
    private static final long BYTES_PER_PIXEL = 20;

    private static final int HEAP_MEGABYTES =
            (int) Math.min(1 << 20, Runtime.getRuntime().maxMemory() >> 20);

    private final Semaphore availableMegabytes = new Semaphore(HEAP_MEGABYTES, true);
    private final Job job;
    private final String progressLabel;

    public ParallelFileProcessor(Job job, String progressLabel) {
        this.job = job;
        this.progressLabel = progressLabel;
    }

    /** Returns the results of the successful items, in input order. */
    public <T, R> List<R> map(List<T> items, Function<T, R> task, Consumer<FileException> failureListener) {
        List<R> results = new ArrayList<>();
        forEach(items, task, results::add, failureListener);
        return results;
    }

    /**
     * Runs {@code task} on each item. The listeners are called serially in input order, as soon as all earlier items
     * are complete.
     */
    public <T, R> void forEach(
            List<T> items, Function<T, R> task, Consumer<R> resultListener, Consumer<FileException> failureListener) {
        OrderedResultBuffer resultBuffer = new OrderedResultBuffer(items.size());
        job.forEach(items.size(), index -> {
            Runnable callback;
            try {
                R result = task.apply(items.get(index));
                callback = () -> resultListener.accept(result);
            } catch (FileException e) {
                callback = () -> failureListener.accept(e);
            }
            resultBuffer.add(index, callback);
        });
    }

    /**
     * Blocks until the estimated memory for {@code image} is available, then runs {@code task}. An image that needs the
     * whole heap runs alone.
     */
    public <R> R runWithMemoryReservation(Path image, PageChannelSelection selection, Supplier<R> task) {
        int requiredMegabytes = (int) Math.min(HEAP_MEGABYTES, estimateBytes(image, selection) >> 20);
        availableMegabytes.acquireUninterruptibly(requiredMegabytes);
        try {
            return task.get();
        } catch (OutOfMemoryError _) {
            throw FileException.outOfMemory(image);
        } finally {
            availableMegabytes.release(requiredMegabytes);
        }
    }

    private static long estimateBytes(Path image, PageChannelSelection selection) {
        try {
            ImageFile.Header header = ImageFile.readHeader(image, selection);
            // BYTES_PER_PIXEL covers 8-bit RGB. Deeper samples are held by the Photo, and decoded again to be measured.
            return header.size().area() * (BYTES_PER_PIXEL + 2L * Math.max(0, header.sampleBytesPerPixel() - 3));
        } catch (FileException _) {
            return 0; // The task reports the error if it reads the image.
        }
    }

    private final class OrderedResultBuffer {
        private final Map<Integer, Runnable> pendingCallbacks = new HashMap<>();
        private final int itemCount;
        private int nextIndex;

        OrderedResultBuffer(int itemCount) {
            this.itemCount = itemCount;
        }

        synchronized void add(int index, Runnable callback) {
            pendingCallbacks.put(index, callback);
            for (Runnable readyCallback = pendingCallbacks.remove(nextIndex);
                    readyCallback != null;
                    readyCallback = pendingCallbacks.remove(++nextIndex)) readyCallback.run();
            job.reportProgress(progressLabel, (nextIndex + pendingCallbacks.size()) / (double) itemCount);
        }
    }
}
