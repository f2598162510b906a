package figment.studio.controller;

import figment.engine.Method;
import figment.engine.setting.Settings;
import figment.format.Disk;
import figment.job.Job;
import figment.project.Project;
import figment.studio.DiscFixture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Creates {@link DiscFixture} projects that use the default method. Each initial model is trained once per JVM and then
 * copied into the model cache of later projects, whose key depends only on file contents and settings.
 */
final class StandardProjectFixture {
    static final Method METHOD = Method.STANDARD;
    static final Settings SETTINGS = Settings.DEFAULT;

    /** Settings that give a different model without retraining. */
    static final Settings ALTERNATIVE_SETTINGS = Settings.parse(Map.of("hypotheses", "8"), METHOD.settings());

    private static final Map<Integer, CachedModel> MODEL_BY_ANNOTATED_COUNT = new ConcurrentHashMap<>();

    private StandardProjectFixture() {}

    /** Creates a project whose last {@code annotatedCount} images have ground truth, and returns its directory. */
    static Path createProject(Path parent, int annotatedCount) {
        Path directory = DiscFixture.createShottonProject(parent, annotatedCount);
        try (Project project = Project.open(directory)) {
            project.setOptions(project.options().withMethod(METHOD).withSettings(SETTINGS));
            if (annotatedCount > 0) {
                CachedModel model =
                        MODEL_BY_ANNOTATED_COUNT.computeIfAbsent(annotatedCount, _ -> trainModel(project, directory));
                Disk.write(directory.resolve(model.relativePath), out -> out.write(model.bytes));
            }
        }
        return directory;
    }

    private static CachedModel trainModel(Project project, Path directory) {
        project.model(Job.parallel());
        try (Stream<Path> files = Files.list(directory.resolve("cache/models"))) {
            Path file = files.findFirst().orElseThrow();
            return new CachedModel(directory.relativize(file), Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class CachedModel {
        private final Path relativePath;
        private final byte[] bytes;

        CachedModel(Path relativePath, byte[] bytes) {
            this.relativePath = relativePath;
            this.bytes = bytes;
        }
    }
}
