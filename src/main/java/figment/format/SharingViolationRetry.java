package figment.format;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Retries a rename or deletion with exponential backoff. Windows rejects both while a reader, such as another thread, a
 * virus scanner or the search indexer, has the file open.
 *
 * @param maxRetryCount number of retries; the first follows after 1 ms, and 12 take about 4 s
 */
record SharingViolationRetry(int maxRetryCount) {
    static final SharingViolationRetry PLATFORM_DEFAULT =
            new SharingViolationRetry(System.getProperty("os.name").startsWith("Windows") ? 12 : 0);

    @FunctionalInterface
    interface FileOperation {
        void run() throws IOException;
    }

    void run(FileOperation operation) throws IOException {
        for (int retryCount = 0; ; retryCount++) {
            try {
                operation.run();
                return;
            } catch (FileSystemException e) {
                // The JDK maps ERROR_ACCESS_DENIED to a subclass, and ERROR_SHARING_VIOLATION to the base class.
                boolean isTransient = e instanceof AccessDeniedException || e.getClass() == FileSystemException.class;
                if (!isTransient || retryCount == maxRetryCount) throw e;
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1L << retryCount));
            }
        }
    }
}
