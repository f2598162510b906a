package figment.format.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The content of a lock file: the process that created it. It is one line per component, because JSON binding
 * would slow the start of every command.
 *
 * @param host identifies the running kernel; empty where the platform does not name it without a network lookup
 * @param pidNamespace identifies the processes on {@code host} that can look up {@code pid}
 * @param hasFileLock whether the process holds an operating system lock on the lock file
 */
record LockOwner(String host, String pidNamespace, long pid, boolean hasFileLock) {
    static LockOwner ofCurrentProcess(boolean hasFileLock) {
        long pid = ProcessHandle.current().pid();
        String user = System.getProperty("user.name");
        try {
            return new LockOwner(
                    Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip(),
                    user + " " + Files.readSymbolicLink(Path.of("/proc/self/ns/pid")),
                    pid,
                    hasFileLock);
        } catch (IOException _) {
            return new LockOwner(
                    Objects.toString(System.getenv("COMPUTERNAME"), ""), user, pid, hasFileLock); // Not Linux.
        }
    }

    /** Returns empty if {@code text} is incomplete, as it is before its owner has written it. */
    static Optional<LockOwner> parseText(String text) {
        Matcher lines =
                Pattern.compile("(.*)\n(.*)\n(\\d{1,18})\n(true|false)\n").matcher(text);
        if (!lines.matches()) return Optional.empty();
        return Optional.of(new LockOwner(
                lines.group(1), lines.group(2), Long.parseLong(lines.group(3)), Boolean.parseBoolean(lines.group(4))));
    }

    String toText() {
        return String.join("\n", host, pidNamespace, Long.toString(pid), Boolean.toString(hasFileLock), "");
    }

    /**
     * Whether {@code observer}, having found no operating system lock on the lock file, can be certain that this
     * process has ended. The missing lock proves nothing across hosts: some cluster file systems lock per host.
     */
    boolean hasTerminated(LockOwner observer) {
        if (!host.equals(observer.host)) return false;
        if (hasFileLock && observer.hasFileLock) return true;
        return !host.isEmpty()
                && pidNamespace.equals(observer.pidNamespace)
                && ProcessHandle.of(pid).isEmpty();
    }
}
