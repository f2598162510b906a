package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExperimentCommandTest {
    @TempDir
    Path outputDirectory;

    private CommandResult runExperiment(String name) {
        return CommandResult.execute("experiment", name, "--data", "sample-projects/horses", "--out", outputDirectory);
    }

    private List<String[]> runAndReadRows(String name) throws IOException {
        assertThat(runExperiment(name).listFailures()).isEmpty();
        assertThat(outputDirectory.resolve(name + ".html")).content().contains("<svg");
        return Files.readAllLines(outputDirectory.resolve(name + ".csv")).stream()
                .skip(1)
                .map(line -> line.split(","))
                .toList();
    }

    @Test
    void translationInvariantClusteringReachesLowerEnergyThanKMeans() throws IOException {
        Map<String, Double> finalEnergies = new HashMap<>();
        runAndReadRows("convergence").forEach(row -> finalEnergies.put(row[0], Double.valueOf(row[2])));
        assertThat(finalEnergies.get("translation-invariant"))
                .isLessThan(0.7 * finalEnergies.getOrDefault("k-means", 0.0));
        assertThat(runExperiment("convergence").listFailures())
                .singleElement()
                .asString()
                .contains("--overwrite");
    }

    @Test
    void correctShapeScoresBetterInMostCells() throws IOException {
        List<String[]> rows = runAndReadRows("appearance");
        assertThat(rows.stream().filter(row -> Double.parseDouble(row[2]) < Double.parseDouble(row[3])))
                .hasSizeGreaterThan(rows.size() * 6 / 10);
    }

    @Test
    void fragmentsExperimentRequiresNonClassImages() {
        assertThat(runExperiment("fragments").listFailures())
                .singleElement()
                .asString()
                .contains("--non-class");
    }
}
