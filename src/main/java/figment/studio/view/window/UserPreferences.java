package figment.studio.view.window;

import figment.format.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** Persistent user preferences: window layout, theme, export format and recent projects. */
public final class UserPreferences {
    private static final String FILE_NAME = "studio.properties";
    private static final String VERSION = "1";
    private static final int MAX_RECENT_PROJECTS = 8;

    private final Path directory;
    private final Properties values;

    private UserPreferences(Path directory, Properties values) {
        this.directory = directory;
        this.values = values;
    }

    /**
     * Reads the preferences in {@code directory}. They hold no annotations, so a missing or corrupt file silently gives
     * the defaults.
     */
    public static UserPreferences read(Path directory) {
        Properties values = new Properties();
        try (InputStream in = Files.newInputStream(directory.resolve(FILE_NAME))) {
            values.load(in);
        } catch (IOException | IllegalArgumentException _) {
            values.clear();
        }
        if (!VERSION.equals(values.getProperty("version"))) values.clear();
        values.setProperty("version", VERSION);
        return new UserPreferences(directory, values);
    }

    /** Writes the preferences file. Blocks on disk I/O. */
    public void write() {
        Disk.write(directory.resolve(FILE_NAME), out -> values.store(out, "Figment user preferences"));
    }

    /** Returns the directory for the user's copies of the sample projects. */
    public Path getSamplesDirectory() {
        return directory.resolve("samples");
    }

    public double getDouble(String key, double defaultValue) {
        try {
            double value = Double.parseDouble(values.getProperty(key, ""));
            return Double.isFinite(value) ? value : defaultValue;
        } catch (NumberFormatException _) {
            return defaultValue;
        }
    }

    public boolean getBoolean(String key, boolean defaultValue) {
        return Boolean.parseBoolean(values.getProperty(key, String.valueOf(defaultValue)));
    }

    public Optional<String> getString(String key) {
        return Optional.ofNullable(values.getProperty(key));
    }

    public void put(String key, Object value) {
        values.setProperty(key, value.toString());
    }

    /** Returns the recent projects, most recent first. */
    public List<Path> getRecentProjects() {
        return Arrays.stream(values.getProperty("recent", "").split("\0"))
                .filter(path -> !path.isEmpty())
                .map(Path::of)
                .toList();
    }

    public void addRecentProject(Path project) {
        put(
                "recent",
                String.join(
                        "\0",
                        Stream.concat(Stream.of(project), getRecentProjects().stream())
                                .distinct()
                                .limit(MAX_RECENT_PROJECTS)
                                .map(Path::toString)
                                .toList()));
    }
}
