package figment.dev.sample;

import figment.dev.Jpeg;
import figment.format.NamedFile;
import figment.format.PixelCalibration;
import figment.image.Size;
import figment.project.ImageAnnotation;
import figment.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Generates the projects in {@code sample-projects}. The first images of each have masks. */
public enum Sample {
    HORSES("horse", 28, 20),
    LEAVES("leaf", 18, 6),
    CELLS("cell", 18, 6),
    LINES("line", 12, 6);

    static final Size SIZE = new Size(480, 360);

    private static final long FIRST_SEED = 100;
    private static final float JPEG_QUALITY = 0.84f;

    final int imageCount;
    final int maskCount;
    private final String className;

    Sample(String className, int imageCount, int maskCount) {
        this.className = className;
        this.imageCount = imageCount;
        this.maskCount = maskCount;
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 2 || Files.exists(Path.of(arguments[1], "images"))) {
            System.err.println(
                    "usage: src/dev/run sample.Sample horses|leaves|cells|lines DIRECTORY, which has no images/ yet");
            System.exit(2);
        }
        valueOf(arguments[0].toUpperCase(Locale.ROOT)).write(Path.of(arguments[1]));
    }

    /** The sample's path relative to the checkout. */
    public Path directory() {
        return Path.of("sample-projects", name().toLowerCase(Locale.ROOT));
    }

    Rendering draw(int index) {
        return switch (this) {
            case HORSES -> createHorseScene(index).draw(SIZE);
            case LEAVES -> LeafRenderer.draw(FIRST_SEED + index, SIZE);
            case CELLS -> CellRenderer.draw(FIRST_SEED + index, SIZE);
            case LINES -> LineRenderer.draw(FIRST_SEED + index, SIZE);
        };
    }

    /** Cycles through coats and gaits, so that a small set covers all of them. */
    private static Scene createHorseScene(int index) {
        Coat.Kind[] coats = Coat.Kind.values();
        Gait[] gaits = Gait.values();
        SplittableRandom random = new SplittableRandom(-FIRST_SEED - index);
        return Scene.createRandom(FIRST_SEED + index)
                .with(Coat.createRandom(coats[index % coats.length], random))
                .with(Pose.createRandom(gaits[(index + index / coats.length + 3) % gaits.length], random));
    }

    private void write(Path directory) throws IOException {
        List<Rendering> renderings =
                IntStream.range(0, imageCount).mapToObj(this::draw).toList();
        Path imageDirectory = Files.createDirectories(directory.resolve("images"));
        for (int i = 0; i < imageCount; i++) {
            String name = String.format(Locale.ROOT, "%s-%02d.jpg", className, i + 1);
            Jpeg.write(renderings.get(i).image(), JPEG_QUALITY, imageDirectory.resolve(name));
        }
        try (Project project = Project.create(directory, imageDirectory, className)) {
            if (this == CELLS) project.images().setDefaultCalibration(Optional.of(PixelCalibration.ofLine(1, "0.4µm")));
            List<NamedFile> entries = project.images().list();
            for (int i = 0; i < maskCount; i++) {
                project.annotations()
                        .save(
                                entries.get(i),
                                ImageAnnotation.blank(SIZE)
                                        .withImportedMask(renderings.get(i).mask()));
            }
        }
    }
}
