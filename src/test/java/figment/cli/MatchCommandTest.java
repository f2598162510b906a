package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.Disk;
import figment.format.ImageFile;
import figment.format.Png;
import figment.image.Photo;
import figment.image.Size;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchCommandTest {
    private static final Path IMAGE_DIRECTORY = Path.of("sample-projects/horses/images");
    private static final Size SIZE = new Size(160, 120);
    private static final int SHIFT_PIXELS = 12;

    @TempDir
    Path directory;

    /** Writes a sample image, and its negative shifted right by {@link #SHIFT_PIXELS}. */
    private void writeImagePair(int sampleNumber, Path originalFile, Path shiftedNegativeFile) {
        Photo image = ImageFile.read(
                        IMAGE_DIRECTORY.resolve(String.format(Locale.ROOT, "horse-%02d.jpg", sampleNumber)))
                .resize(SIZE);
        int[] negative = new int[SIZE.area()];
        Arrays.setAll(negative, i -> ~image.getRgb(Math.max(0, i % SIZE.width() - SHIFT_PIXELS), i / SIZE.width()));
        Disk.write(originalFile, Png.rgb(image));
        Disk.write(shiftedNegativeFile, Png.rgb(new Photo(SIZE, negative)));
    }

    private CommandResult runMatch(int pairCount) {
        for (int i = 1; i <= pairCount; i++)
            writeImagePair(i, directory.resolve("a/" + i + ".png"), directory.resolve("b/" + i + ".png"));
        writeImagePair(28, directory.resolve("A.png"), directory.resolve("B.png"));
        return CommandResult.execute(
                "match",
                directory.resolve("A.png"),
                directory.resolve("B.png"),
                "--set-a",
                directory.resolve("a"),
                "--set-b",
                directory.resolve("b"),
                "--out",
                directory.resolve("out"));
    }

    @Test
    void matchesShiftedNegativeAndRequiresOverwriteOption() throws IOException {
        assertThat(runMatch(20).listFailures()).isEmpty();
        assertThat(computeMedianError()).isLessThan(2);
        assertThat(ImageFile.read(directory.resolve("out/matches.png")).size().height())
                .isEqualTo(480);
        assertThat(runMatch(0).listFailures()).singleElement().asString().contains("--overwrite");
    }

    @Test
    void usesSetAForBothImagesWhenSetBIsOmitted() throws IOException {
        Path source = directory.resolve("A.png"), target = directory.resolve("B.png");
        writeImagePair(28, source, target);
        Disk.write(
                target,
                Png.rgb(new Photo(
                        SIZE,
                        Arrays.stream(ImageFile.read(target).pixels())
                                .map(rgb -> ~rgb)
                                .toArray())));
        assertThat(CommandResult.execute(
                                "match", source, target, "--set-a", IMAGE_DIRECTORY, "--out", directory.resolve("out"))
                        .listFailures())
                .isEmpty();
        assertThat(computeMedianError()).isLessThan(3);
    }

    private double computeMedianError() throws IOException {
        List<String> lines = Files.readAllLines(directory.resolve("out/matches.csv"));
        assertThat(lines.getFirst()).isEqualTo("xa,ya,xb,yb,size,probability");
        double[] errors = lines.stream()
                .skip(1)
                .map(line -> Arrays.stream(line.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .mapToDouble(row -> Math.hypot(row[2] - row[0] - SHIFT_PIXELS, row[3] - row[1]))
                .sorted()
                .toArray();
        return errors[errors.length / 2];
    }

    @Test
    void rejectsTooFewImagePairs() {
        assertThat(runMatch(3).listFailures()).singleElement().asString().contains("3 images", "8 or more");
    }
}
