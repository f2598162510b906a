package figment.studio.controller;

import figment.format.Disk;
import figment.project.workflow.CachedPrediction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** Provides a temporary project, and methods to read its cached predictions and set their confidences. */
abstract class AbstractPredictionTest {
    @TempDir
    Path directory;

    static CachedPrediction getPrediction(ControllerFixture fixture, int index) {
        return fixture.getModel().findPrediction(fixture.getEntry(index)).orElseThrow();
    }

    /** Creates a project with one annotated image, and assigns {@code confidences} to the first cached predictions. */
    final Path createProjectWithConfidences(double... confidences) throws IOException {
        Path project = StandardProjectFixture.createProject(directory, 1);
        ControllerFixture.open(project).close();
        for (int i = 0; i < confidences.length; i++) {
            setConfidence(
                    project.resolve("cache/predictions/" + Disk.computeHash(i + ".png") + ".json"), confidences[i]);
        }
        return project;
    }

    static void setConfidence(Path cacheFile, double confidence) throws IOException {
        Files.writeString(
                cacheFile, Files.readString(cacheFile).replaceFirst("\\{", "{\"confidence\":" + confidence + ","));
    }
}
