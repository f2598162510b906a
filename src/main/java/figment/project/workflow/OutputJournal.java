package figment.project.workflow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.export.Exporter;
import figment.project.workflow.JournalEntry.Origin;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes and deletes the files of an output directory, and records what each was made from.
 *
 * <p>The journal is a write-ahead log: an entry is appended before its file is renamed into place. After a kill a name
 * can have several entries, and the one that applies is the latest whose hash matches the file. Callers that write must
 * hold the directory's lock.
 */
final class OutputJournal implements AutoCloseable {
    private final Path directory;
    private final Path journalFile;

    /** The entries of each name, latest first. */
    private final Map<String, List<JournalEntry>> entriesByName = new ConcurrentSkipListMap<>();

    private @Nullable OutputStream appendStream;
    private volatile boolean isModified;

    OutputJournal(Path directory) {
        this.directory = directory;
        journalFile = Disk.requireInside(directory, directory.resolve(Exporter.RECORD_DIRECTORY + "/journal"));
        if (!Files.exists(journalFile, NOFOLLOW_LINKS)) return;
        try (BufferedReader reader = Files.newBufferedReader(Disk.requireRegularFile(journalFile), ISO_8859_1)) {
            for (String line = reader.readLine(); line != null; line = reader.readLine())
                JournalEntry.parseLine(line).ifPresent(this::prependEntry);
        } catch (IOException e) {
            throw new FileException(journalFile, e);
        }
    }

    private void prependEntry(JournalEntry entry) {
        Stream<JournalEntry> otherVersions = entriesByName.getOrDefault(entry.name(), List.of()).stream()
                .filter(other -> other.contentHash() != entry.contentHash());
        entriesByName.put(
                entry.name(), Stream.concat(Stream.of(entry), otherVersions).toList());
    }

    boolean contains(String name) {
        return entriesByName.containsKey(name);
    }

    /** Returns the latest entry of each name, without reading the files. */
    Stream<JournalEntry> streamEntries() {
        return entriesByName.values().stream().map(List::getFirst);
    }

    /** Returns the file's entry if Figment wrote it and it is unchanged since. */
    Optional<JournalEntry> findUnchanged(String name) {
        Path file = directory.resolve(name);
        List<JournalEntry> entries = entriesByName.get(name);
        if (entries == null || !Files.isRegularFile(file, NOFOLLOW_LINKS)) return Optional.empty();
        long contentHash = Fingerprint.ofFile(file);
        return entries.stream()
                .filter(entry -> entry.contentHash() == contentHash)
                .findFirst();
    }

    void writeFile(String name, Disk.Content content, Origin origin) {
        isModified = true;
        JournalEntry[] writtenEntry = new JournalEntry[1];
        Disk.write(directory.resolve(name), out -> {
            Fingerprint fingerprint = new Fingerprint();
            content.writeTo(fingerprint.wrapStream(out));
            writtenEntry[0] = new JournalEntry(name, fingerprint.toLong(), origin);
            appendEntry(writtenEntry[0]);
        });
        putEntry(writtenEntry[0]);
    }

    /** Replaces the entries of a name. The change is saved by {@link #close}. */
    void putEntry(JournalEntry entry) {
        if (!List.of(entry).equals(entriesByName.put(entry.name(), List.of(entry)))) isModified = true;
    }

    /** Deletes the file, its entry, and the subdirectories that become empty. */
    void deleteFile(String name) {
        Path file = Disk.requireInside(directory, directory.resolve(name));
        Disk.deleteIfExists(file);
        Path root = Disk.toRealPath(directory);
        Path parent = Disk.toRealPath(Disk.getParent(file));
        while (!parent.equals(root) && parent.toFile().delete()) parent = Disk.getParent(parent);
        entriesByName.remove(name);
        isModified = true;
    }

    private synchronized void appendEntry(JournalEntry entry) throws IOException {
        if (appendStream == null) {
            Files.createDirectories(Disk.getParent(journalFile));
            appendStream = Files.newOutputStream(journalFile, CREATE, APPEND, NOFOLLOW_LINKS);
        }
        // The leading line break terminates a line that a full disk truncated.
        appendStream.write(("\n" + entry.formatLine()).getBytes(ISO_8859_1));
    }

    /** Compacts the journal to the entries that apply, sorted by name. */
    @Override
    public synchronized void close() {
        if (!isModified) return;
        try {
            if (appendStream != null) appendStream.close();
            if (entriesByName.isEmpty()) deleteFile(Exporter.RECORD_DIRECTORY + "/journal");
            else Disk.write(journalFile, this::writeEntries);
        } catch (IOException | FileException e) {
            // The uncompacted journal remains valid.
            System.getLogger(OutputJournal.class.getName())
                    .log(System.Logger.Level.DEBUG, "cannot compact " + journalFile, e);
        }
    }

    private void writeEntries(OutputStream out) throws IOException {
        for (List<JournalEntry> entries : entriesByName.values()) {
            for (JournalEntry entry : entries.reversed()) out.write((entry.formatLine() + "\n").getBytes(ISO_8859_1));
        }
    }
}
