package figment.project.workflow;

import figment.engine.Model;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.Grouping;
import figment.format.ModelFile;
import figment.format.NamedFile;
import figment.format.dataset.DirectoryListing;
import figment.project.storage.ProjectDirectory;
import java.nio.file.Path;
import java.util.Optional;

/** The disk cache of a project's latest trained model. It is optional, so a failed read or write is a cache miss. */
public final class ModelCache {
    private static final String CACHE_DIRECTORY = ProjectDirectory.CACHE + "/models";

    private final ProjectDirectory directory;

    public ModelCache(ProjectDirectory directory) {
        this.directory = directory;
    }

    public Optional<Model> find(String key) {
        try {
            return Optional.of(
                    ModelFile.read(directory.resolve(getFileName(key))).model());
        } catch (FileException _) {
            return Optional.empty();
        }
    }

    /** Stores a model under {@code key}, a SHA-256 in hexadecimal, and evicts all others. */
    public void put(String key, Model model, String className) {
        try {
            Path file = directory.resolveForWriting(getFileName(key));
            new ModelFile(model, className, Grouping.PARTS).write(file);
            for (NamedFile other :
                    DirectoryListing.of(directory.resolve(CACHE_DIRECTORY)).files()) {
                boolean isCacheEntry = other.name().matches("\\p{XDigit}{64}\\.figment");
                if (isCacheEntry && !other.file().equals(file)) Disk.deleteIfExists(other.file());
            }
        } catch (FileException _) { // The model is retrained next time.
        }
    }

    private static String getFileName(String key) {
        return CACHE_DIRECTORY + "/" + key + ".figment";
    }
}
