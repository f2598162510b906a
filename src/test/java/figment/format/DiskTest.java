package figment.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.format.io.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DiskTest {
    @TempDir
    Path directory;

    @Test
    void fullDiskDuringJsonOutputNamesTheFileAndKeepsItsContent() {
        Path file = TestFiles.write(directory.resolve("a.json"), "old");
        OutputStream fullDisk = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        // Jackson wraps the failure in one type while it serializes, and in another while it closes.
        for (int count : List.of(1, 10_000)) {
            Disk.Content json = Json.toCompactContent(Collections.nCopies(count, "text"));
            assertThatThrownBy(() -> Disk.write(file, _ -> json.writeTo(fullDisk)))
                    .isInstanceOf(FileException.class)
                    .hasMessage(file + ": No space left on device");
        }
        assertThat(file).hasContent("old");
        assertThat(directory.toFile().list()).containsExactly("a.json");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void durableWriteSyncsNewDirectoryThenContentThenRename() throws IOException {
        Path file = directory.resolve("masks/a.png");
        Path eventFile = directory.resolve("events.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            Disk.writeDurably(file, Disk.Content.of("mask"));
            recording.stop();
            recording.dump(eventFile);
        }
        assertThat(RecordingFile.readAllEvents(eventFile).stream()
                        .map(event -> event.getString("path"))
                        .filter(path -> path.startsWith(directory.toString()))
                        .map(path ->
                                path.substring(directory.toString().length()).replaceFirst("-\\w+$", "")))
                .containsExactly("", "/masks/.figment", "/masks");
    }

    @Test
    void sharingViolationsAreRetriedUpToTheLimit() throws IOException {
        Queue<IOException> failures = new ArrayDeque<>();
        SharingViolationRetry.FileOperation rename = () -> {
            if (!failures.isEmpty()) throw failures.remove();
        };
        List<IOException> violations = List.of(new AccessDeniedException("a"), new FileSystemException("a"));
        failures.addAll(violations);
        new SharingViolationRetry(2).run(rename);
        assertThat(failures).isEmpty();

        failures.addAll(violations);
        assertThatThrownBy(() -> new SharingViolationRetry(1).run(rename)).isSameAs(violations.getLast());

        failures.add(new NoSuchFileException("a"));
        assertThatThrownBy(() -> new SharingViolationRetry(2).run(rename)).isInstanceOf(NoSuchFileException.class);
    }
}
