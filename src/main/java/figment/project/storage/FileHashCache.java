package figment.project.storage;

import figment.format.Disk;
import figment.format.FileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** SHA-256 hashes of files, recomputed only when a file's length or modification time changes. */
public final class FileHashCache {
    private final Map<Path, FileHash> hashes = new ConcurrentHashMap<>();

    /** The hash of a file, with the attributes that it had when it was hashed. */
    public record FileHash(String hash, long length, FileTime modified) {}

    public FileHash get(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            FileHash cached = hashes.get(file);
            if (cached != null
                    && cached.length() == attributes.size()
                    && cached.modified().equals(attributes.lastModifiedTime())) return cached;
            FileHash computed = new FileHash(Disk.computeHash(file), attributes.size(), attributes.lastModifiedTime());
            hashes.put(file, computed);
            return computed;
        } catch (IOException e) {
            throw new FileException(file, e);
        }
    }

    /** Returns the last computed hash, without disk access. */
    Optional<FileHash> getCached(Path file) {
        return Optional.ofNullable(hashes.get(file));
    }
}
