package figment.dev.benchmark;

import figment.dev.Jpeg;
import figment.dev.sample.Rendering;
import figment.dev.sample.Scene;
import figment.engine.Model;
import figment.format.Disk;
import figment.format.ImageFile;
import figment.format.Png;
import figment.format.io.MessageFormatting;
import figment.image.Photo;
import figment.image.Size;
import figment.job.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** Synthetic horse images of any size and count, from seeds that no sample or test uses. */
record SyntheticData(BenchmarkContext context) {
    static final double SMALL_MEGAPIXELS = 0.03;

    private static final long FIRST_SEED = 8_000_000;
    private static final int EXAMPLE_COUNT = 50;
    private static final int MAX_SCENE_COUNT = 500;

    static String formatMegapixels(double count) {
        return count < 1 ? count + " megapixels" : MessageFormatting.formatCount((int) count, "megapixel");
    }

    /** Returns a model file whose training set excludes the images of {@link #getImageFile}. */
    Path getModelFile() {
        return context.getOrCreate(
                formatModelName(EXAMPLE_COUNT),
                _ -> context.measureRow(
                        "`train` on 50 synthetic horses, cold", Baseline.NONE, () -> timeTraining(EXAMPLE_COUNT)));
    }

    /** Loads that model and runs it until the JIT compiler has compiled the engine. */
    Model loadWarmModel() {
        Model model = BenchmarkContext.readModel(getModelFile());
        Photo image = ImageFile.read(getImageFile(SMALL_MEGAPIXELS));
        for (int run = 0; run < 80; run++) BenchmarkContext.predictFirstMask(model, image);
        return model;
    }

    /** Times training, and keeps the file for {@link #getModelFile}. */
    Timing timeTraining(int exampleCount) {
        return context.timeCommand(
                "train",
                getDataset(exampleCount),
                "--out",
                context.resolveScratch(formatModelName(exampleCount)),
                "--overwrite");
    }

    private static String formatModelName(int exampleCount) {
        return exampleCount + "-horses.figment";
    }

    /**
     * Returns a JPEG that is alone in its directory. Above one megapixel it is upsampled, with new noise to keep the
     * decoding cost realistic.
     */
    Path getImageFile(double megapixels) {
        return context.getOrCreate(megapixels + "-megapixels/horse.jpg", file -> {
            Photo image = Scene.createRandom(FIRST_SEED - 1)
                    .draw(computeSize(Math.min(megapixels, 1)))
                    .image();
            writeJpeg(megapixels > 1 ? addNoise(image.resize(computeSize(megapixels))) : image, file);
        });
    }

    /**
     * Returns a directory of small {@code images} and {@code masks}. Beyond 500 the scenes repeat, with distinct file
     * hashes.
     */
    Path getDataset(int count) {
        return context.getOrCreate(count + "-horses", directory -> {
            List<Path> scenes = Job.parallel().map(Math.min(count, MAX_SCENE_COUNT), this::getSceneDirectory);
            Job.parallel().forEach(count, i -> {
                Path scene = scenes.get(i % scenes.size());
                Disk.write(directory.resolve("images/" + i + ".jpg"), out -> {
                    Files.copy(scene.resolve("image.jpg"), out);
                    out.write(i / scenes.size());
                });
                Disk.write(directory.resolve("masks/" + i + ".png"), out -> Files.copy(scene.resolve("mask.png"), out));
            });
        });
    }

    /** Returns a project of {@code count} images with all masks accepted. */
    Path getProject(int count) {
        return context.getOrCreate(formatProjectName(count), _ -> timeProjectCreation(count));
    }

    /** Times {@code figment new}, and keeps the result for {@link #getProject}. */
    Timing timeProjectCreation(int count) {
        return context.timeNewCommand(
                context.resolveScratch(formatProjectName(count)),
                getDataset(count),
                "--masks",
                getDataset(count).resolve("masks"));
    }

    private static String formatProjectName(int count) {
        return count + "-horses-figment";
    }

    private Path getSceneDirectory(int index) {
        return context.getOrCreate("scenes/" + index, directory -> {
            Rendering rendering = Scene.createRandom(FIRST_SEED + index).draw(computeSize(SMALL_MEGAPIXELS));
            writeJpeg(rendering.image(), directory.resolve("image.jpg"));
            Disk.write(directory.resolve("mask.png"), Png.grey(rendering.mask()));
        });
    }

    private static Size computeSize(double megapixels) {
        return new Size(3, 2).withArea(megapixels * 1e6);
    }

    private static Photo addNoise(Photo image) {
        SplittableRandom random = new SplittableRandom(FIRST_SEED);
        int[] pixels = image.pixels();
        for (int i = 0; i < pixels.length; i++) pixels[i] ^= random.nextInt(8) * 0x010101;
        return image;
    }

    private static void writeJpeg(Photo image, Path file) {
        try {
            Files.createDirectories(file.getParent());
            Jpeg.write(image, 0.9f, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
