package figment.format.io;

import static figment.format.io.DirectoryLock.Purpose.EXPORT;
import static figment.format.io.DirectoryLock.Purpose.PROJECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.format.io.DirectoryLock.FileLocker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DirectoryLockTest {
    @TempDir
    Path directory;

    /** Holds the lock in another process, until it is killed or its standard input is closed. */
    static final class LockHolder {
        public static void main(String[] arguments) throws IOException {
            try (var _ = acquireLock(Path.of(arguments[0]), Boolean.parseBoolean(arguments[1]))) {
                System.out.println("locked");
                System.in.readAllBytes();
            }
        }
    }

    private static DirectoryLock acquireLock(Path directory, boolean hasFileLocks) {
        FileLocker failingLocker = (_, _) -> {
            throw new IOException("No locks available");
        };
        return DirectoryLock.acquire(directory, PROJECT, hasFileLocks ? DirectoryLock.SYSTEM_LOCKER : failingLocker);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void admitsOneWriterAndLeavesNoFile(boolean hasFileLocks) {
        try (var _ = acquireLock(directory, hasFileLocks)) {
            assertLocked(hasFileLocks, "is open in another Figment");
            DirectoryLock.acquire(directory, EXPORT).close();
        }
        acquireLock(directory, hasFileLocks).close();
        assertThat(directory).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"true,true", "false,false", "false,true"})
    void excludesAnotherProcessUntilItIsKilled(boolean holderHasFileLocks, boolean hasFileLocks) throws Exception {
        Process holder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LockHolder.class.getName(),
                        directory.toString(),
                        String.valueOf(holderHasFileLocks))
                .start();
        try {
            assertThat(holder.inputReader().readLine()).isEqualTo("locked");
            assertLocked(hasFileLocks, "is open in another Figment");
        } finally {
            holder.toHandle().destroyForcibly();
            holder.waitFor();
        }
        Path staleFile = findLockFile();
        // macOS does not name its host, so there a lock without operating system support expires with its lease.
        if (!holderHasFileLocks && LockOwner.ofCurrentProcess(false).host().isEmpty()) expireLease(staleFile);
        acquireLock(directory, hasFileLocks).close();
        assertThat(directory).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"node7\nuser\n2000000000\ntrue\n", "node7\nuser\n20", ""})
    void lockOfUnknownProcessHoldsUntilItsLeaseExpires(String content) throws IOException {
        Path file = Files.writeString(directory.resolve(".figment-lock-project-1"), content);
        assertLocked(true, "its lock expires in");
        assertLocked(false, "its lock expires in");
        expireLease(file);
        acquireLock(directory, false).close();
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void renewalExtendsTheLease() throws IOException {
        try (DirectoryLock lock = acquireLock(directory, false)) {
            FileTime createdTime = Files.getLastModifiedTime(findLockFile());
            expireLease(findLockFile());
            lock.renewLease();
            assertThat(Files.getLastModifiedTime(findLockFile())).isGreaterThanOrEqualTo(createdTime);
        }
    }

    @Test
    void detectsTakeoverByAnotherWriter() throws IOException {
        try (DirectoryLock lock = acquireLock(directory, false)) {
            lock.requireHeld();
            Files.delete(findLockFile());
            lock.renewLease();
            assertThatThrownBy(lock::requireHeld).hasMessageContaining("another Figment took it over");
        }
    }

    private void assertLocked(boolean hasFileLocks, String expectedMessage) {
        assertThatThrownBy(() -> acquireLock(directory, hasFileLocks))
                .isInstanceOf(DirectoryLockedException.class)
                .hasMessageContainingAll(directory.toString(), expectedMessage);
    }

    private Path findLockFile() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.findFirst().orElseThrow();
        }
    }

    private static void expireLease(Path file) throws IOException {
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(2L * DirectoryLock.LEASE_SECONDS)));
    }
}
