package figment.dev.sample;

import static figment.dev.sample.Sample.HORSES;
import static figment.dev.sample.Sample.SIZE;
import static org.assertj.core.api.Assertions.assertThat;

import figment.format.Disk;
import figment.format.NamedFile;
import figment.image.Agreement;
import figment.image.Photo;
import figment.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SampleTest {
    /** The shipped horse images, each with the mask from the current generator. */
    private static final List<Rendering> RENDERINGS = new ArrayList<>();

    @BeforeAll
    static void load() {
        try (Project project = Project.read(HORSES.directory())) {
            for (NamedFile entry : project.images().list())
                RENDERINGS.add(new Rendering(
                        project.images().read(entry),
                        HORSES.draw(RENDERINGS.size()).mask()));
        }
    }

    @ParameterizedTest
    @EnumSource
    void shippedMasksMatchGenerator(Sample sample) {
        try (Project project = Project.read(sample.directory())) {
            assertThat(project.getWarnings()).isEmpty();
            assertThat(project.images().list()).hasSize(sample.imageCount);
            var examples = project.examples();
            assertThat(examples).hasSize(sample.maskCount);
            for (int i = 0; i < sample.maskCount; i++) {
                Rendering rendering = sample == HORSES ? RENDERINGS.get(i) : sample.draw(i);
                // Another JDK may round an edge differently.
                assertThat(Agreement.computeIou(examples.get(i).mask(), rendering.mask()))
                        .isGreaterThan(0.995);
            }
        }
    }

    @Test
    void samplesTotalLessThanFiveMegabytes() throws IOException {
        try (Stream<Path> files = Files.walk(HORSES.directory().getParent())) {
            assertThat(files.filter(file -> Files.isRegularFile(file)
                                    && !file.toString().contains("cache"))
                            .mapToLong(Disk::getFileSize)
                            .sum())
                    .isBetween(1L, 5_000_000L);
        }
    }

    @Test
    void colorHistogramCannotSegmentHorses() {
        assertThat(computeBestHistogramIou(RENDERINGS)).isLessThan(0.5);
    }

    @Test
    void colorHistogramSegmentsHorsesOnGreenBackground() {
        List<Rendering> onGreenBackground =
                RENDERINGS.stream().map(SampleTest::replaceBackgroundWithGreen).toList();

        assertThat(computeBestHistogramIou(onGreenBackground)).isGreaterThan(0.95);
    }

    private static Rendering replaceBackgroundWithGreen(Rendering rendering) {
        int[] pixels = rendering.image().pixels().clone();
        byte[] truth = rendering.mask().toGrayU8().data;
        for (int i = 0; i < pixels.length; i++) if (truth[i] == 0) pixels[i] = 0xFF00FF00;
        return new Rendering(new Photo(SIZE, pixels), rendering.mask());
    }

    /**
     * Trains a color histogram on the images with masks, and returns its mean IoU on the others at the best threshold.
     */
    private static double computeBestHistogramIou(List<Rendering> renderings) {
        int[] foregroundCounts = new int[1 << 12];
        int[] totalCounts = new int[1 << 12];
        for (Rendering rendering : renderings.subList(0, HORSES.maskCount)) {
            byte[] truth = rendering.mask().toGrayU8().data;
            for (int pixel = 0; pixel < truth.length; pixel++) {
                totalCounts[getBinIndex(rendering, pixel)]++;
                if (truth[pixel] != 0) foregroundCounts[getBinIndex(rendering, pixel)]++;
            }
        }
        return DoubleStream.of(0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.7)
                .map(threshold -> renderings.subList(HORSES.maskCount, HORSES.imageCount).stream()
                        .mapToDouble(rendering -> computeIou(
                                rendering,
                                pixel -> foregroundCounts[getBinIndex(rendering, pixel)]
                                        > threshold * totalCounts[getBinIndex(rendering, pixel)]))
                        .average()
                        .orElseThrow())
                .max()
                .orElseThrow();
    }

    /** Four bits of each channel. */
    private static int getBinIndex(Rendering rendering, int pixel) {
        return Integer.compress(rendering.image().pixels()[pixel], 0xF0F0F0);
    }

    private static double computeIou(Rendering rendering, IntPredicate isPredicted) {
        byte[] truth = rendering.mask().toGrayU8().data;
        double intersection = 0;
        double union = 0;
        for (int pixel = 0; pixel < truth.length; pixel++) {
            if (truth[pixel] != 0 && isPredicted.test(pixel)) intersection++;
            if (truth[pixel] != 0 || isPredicted.test(pixel)) union++;
        }
        return intersection / union;
    }
}
