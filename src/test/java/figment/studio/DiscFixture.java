package figment.studio;

import figment.engine.Method;
import figment.engine.setting.Settings;
import figment.format.Disk;
import figment.format.Png;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.image.Trimap;
import figment.job.Job;
import figment.project.ImageAnnotation;
import figment.project.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/**
 * A synthetic dataset: a red disc on a noisy green background, shifted 6 pixels to the right in each successive image.
 */
public final class DiscFixture {
    public static final Size SIZE = new Size(160, 120);
    public static final int IMAGE_COUNT = 4;
    public static final int RADIUS = 30;
    /** The method that trains fastest, for tests that retrain often and do not depend on the method. */
    public static final Method SHOTTON_METHOD = Method.SHOTTON_2004;

    public static final Settings SHOTTON_SETTINGS = Settings.parse(
            Map.of(
                    "working-side",
                    "72",
                    "shapes",
                    "8",
                    "object-patches",
                    "2",
                    "midground-patches",
                    "1",
                    "stroke-patches",
                    "2"),
            SHOTTON_METHOD.settings());

    /** Contents of the model cache directory, by number of annotated images and then by file name. */
    private static final Map<Integer, Map<String, byte[]>> CACHED_MODELS = new HashMap<>();

    private DiscFixture() {}

    public static Mask createMask(int index) {
        Trimap disc = Trimap.blank(SIZE).painted(Capsule.disc(70 + 6 * index, 60, RADIUS), Label.OBJECT);
        return Mask.where(disc.overlayOn(Mask.empty(SIZE)));
    }

    public static Photo createImage(int index) {
        Random random = new Random(index);
        Mask mask = createMask(index);
        int[] pixels = new int[SIZE.area()];
        for (int i = 0; i < pixels.length; i++) {
            boolean isObject = mask.isObject(i % SIZE.width(), i / SIZE.width());
            pixels[i] = (isObject ? 0xFFC03020 : 0xFF308040) + 0x010101 * random.nextInt(8);
        }
        return new Photo(SIZE, pixels);
    }

    /** Writes the images {@code 0.png} to {@code 3.png} to a new subdirectory of {@code parent}, and returns it. */
    public static Path writeImages(Path parent) {
        Path imageDirectory = parent.resolve("discs");
        for (int i = 0; i < IMAGE_COUNT; i++) Disk.write(imageDirectory.resolve(i + ".png"), Png.rgb(createImage(i)));
        return imageDirectory;
    }

    /** Creates a project that uses {@link #SHOTTON_METHOD}, with masks for the last {@code annotatedCount} images. */
    public static Path createShottonProject(Path parent, int annotatedCount) {
        try (Project project = createAnnotatedProject(parent, annotatedCount)) {
            project.setOptions(project.options().withMethod(SHOTTON_METHOD).withSettings(SHOTTON_SETTINGS));
            return project.directory();
        }
    }

    /**
     * Creates a project that uses the default method and settings, with masks for the last {@code annotatedCount}
     * images. The model is trained once per JVM, and copied into the model cache of later projects.
     */
    public static synchronized Path createStandardProject(Path parent, int annotatedCount) {
        try (Project project = createAnnotatedProject(parent, annotatedCount)) {
            if (annotatedCount > 0) {
                Path cacheDirectory = project.directory().resolve("cache/models");
                CACHED_MODELS
                        .computeIfAbsent(annotatedCount, _ -> {
                            project.model(Job.parallel());
                            return readFiles(cacheDirectory);
                        })
                        .forEach((name, bytes) -> Disk.write(cacheDirectory.resolve(name), out -> out.write(bytes)));
            }
            return project.directory();
        }
    }

    private static Project createAnnotatedProject(Path parent, int annotatedCount) {
        Project project = Project.create(parent.resolve("project"), writeImages(parent), "disc");
        for (int i = IMAGE_COUNT - annotatedCount; i < IMAGE_COUNT; i++)
            project.annotations()
                    .save(
                            project.images().list().get(i),
                            ImageAnnotation.blank(SIZE).withImportedMask(createMask(i)));
        return project;
    }

    private static Map<String, byte[]> readFiles(Path directory) {
        Map<String, byte[]> contentsByName = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
            for (Path file : files) contentsByName.put(file.getFileName().toString(), Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return contentsByName;
    }

    /** Returns the number of pixels in which two planes differ. */
    public static int countDifferences(Plane a, Plane b) {
        int count = 0;
        for (int y = 0; y < a.size().height(); y++) {
            for (int x = 0; x < a.size().width(); x++) count += a.get(x, y) == b.get(x, y) ? 0 : 1;
        }
        return count;
    }
}
