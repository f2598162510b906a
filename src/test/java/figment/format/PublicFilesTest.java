package figment.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import figment.format.annotation.CocoRle;
import figment.format.codec.MaskPngReader;
import figment.format.dataset.DirectoryListing;
import figment.format.io.Json;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.ops.RunLengthRegion;
import figment.job.Job;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Compares the import of files written by other tools with those tools' reference outputs. */
class PublicFilesTest {
    private static final Reading PERSON = Reading.UNDECIDED.with(ImportOption.LABEL, "person");

    @BeforeEach
    void assumePublicFilesExist() {
        assumeTrue(Files.isDirectory(TestFiles.PUBLIC_FILES_DIRECTORY));
    }

    private static Path resolvePath(String name) {
        return TestFiles.PUBLIC_FILES_DIRECTORY.resolve(name);
    }

    private static List<NamedFile> listImages(String directory) {
        return DirectoryListing.of(resolvePath(directory)).filterImages().files();
    }

    private static double computeMeanAbsoluteDifference(Photo first, Photo second) {
        assertThat(first.size()).isEqualTo(second.size());
        return IntStream.range(0, 3 * first.size().area())
                .map(i -> Math.abs((first.pixels()[i / 3] >> (8 * (i % 3)) & 0xFF)
                        - (second.pixels()[i / 3] >> (8 * (i % 3)) & 0xFF)))
                .average()
                .orElseThrow();
    }

    @Test
    void decodedSizeEqualsHeaderSize() {
        assertThat(listImages(""))
                .hasSizeGreaterThan(200)
                .allSatisfy(image -> assertThat(ImageFile.read(image.file()).size())
                        .isEqualTo(ImageFile.readHeader(image.file(), PageChannelSelection.UNSPECIFIED)
                                .size()));
    }

    @Test
    void allEightExifOrientationsDecodeToSameImage() {
        Photo upright = ImageFile.read(resolvePath("exif-orientation/Landscape_1.jpg"));
        assertThat(listImages("exif-orientation"))
                .hasSize(8)
                .allSatisfy(image -> assertThat(computeMeanAbsoluteDifference(ImageFile.read(image.file()), upright))
                        .isLessThan(5));
    }

    @Test
    void planarAndInterlacedFilesDecodeToSamePixels() {
        assertThat(ImageFile.read(resolvePath("tiff16/flower-rgb-planar-16.tif")))
                .isEqualTo(ImageFile.read(resolvePath("tiff16/flower-rgb-contig-16.tif")));
        for (NamedFile image : listImages("pngsuite")) {
            if (!image.name().startsWith("basi")) continue;
            assertThat(ImageFile.read(image.file()))
                    .isEqualTo(ImageFile.read(
                            resolvePath("pngsuite/" + image.name().replace("basi", "basn"))));
        }
    }

    @Test
    void cocoMasksAndRunLengthsEqualThoseOfPycocotools() {
        Dataset coco =
                Dataset.of(listImages("coco/images"), resolvePath("coco/instances.json"), PERSON, Job.parallel());
        JsonNode expectedRle = Json.MAPPER.readTree(resolvePath("coco/person-rle.json"));
        assertThat(coco.warnings()).anyMatch(warning -> warning.startsWith("Touching instances are merged"));
        assertThat(coco.examples()).hasSize(10).allSatisfy(example -> {
            String stem = example.imageFile().stem();
            assertThat(example.mask())
                    .isEqualTo(MaskPngReader.readMask(resolvePath("coco/person-masks/" + stem + ".png")));
            assertThat(CocoRle.encodeString(CocoRle.of(RunLengthRegion.of(example.mask()))))
                    .isEqualTo(expectedRle.path(stem).path("counts").asString());
        });
    }

    @Test
    void labelmeShapesMatchLabelmePaletteMasks() {
        List<NamedExample> labelmeExamples = Dataset.in(resolvePath("labelme/data_annotated"), PERSON, Job.parallel())
                .examples();
        List<NamedExample> paletteExamples =
                Dataset.in(resolvePath("voc-palette"), PERSON, Job.parallel()).examples();
        assertThat(paletteExamples).hasSize(3).hasSameSizeAs(labelmeExamples);
        for (int i = 0; i < labelmeExamples.size(); i++) {
            Mask expected = paletteExamples.get(i).mask();
            assertThat(Arrays.mismatch(
                                    expected.toGrayU8().data,
                                    new byte[expected.size().area()])
                            < 0)
                    .isEqualTo(i == 2);
            byte[] actualPixels = labelmeExamples.get(i).mask().toGrayU8().data;
            byte[] expectedPixels = expected.toGrayU8().data;
            assertThat(IntStream.range(0, actualPixels.length)
                            .filter(index -> actualPixels[index] != expectedPixels[index])
                            .count())
                    .isLessThanOrEqualTo(expected.area() / 50);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"voc-palette", "labelme/data_annotated", "labelme/primitives", "voc-palette/grey-index"})
    void multiClassDatasetListsSelectableClasses(String directory) {
        assertThatThrownBy(() -> Dataset.in(resolvePath(directory), Reading.UNDECIDED, Job.parallel()))
                .isInstanceOfSatisfying(
                        AmbiguousInputException.class,
                        ambiguity -> assertThat(ambiguity.getChoices())
                                .hasSizeGreaterThan(2)
                                .allSatisfy(label -> assertThat(Dataset.in(
                                                        resolvePath(directory),
                                                        Reading.UNDECIDED.with(ImportOption.LABEL, label),
                                                        Job.parallel())
                                                .examples())
                                        .anyMatch(example -> example.mask().area() > 0)));
    }

    @Test
    void weizmannJpegMasksAreResizedToImageSize() {
        Dataset horses = Dataset.in(resolvePath("weizmann-as-published"), Reading.UNDECIDED, Job.parallel());
        assertThat(horses.failures()).isEmpty();
        assertThat(horses.examples()).hasSize(12).allSatisfy(horse -> {
            assertThat(horse.mask().size()).isEqualTo(horse.image().size());
            assertThat((double) horse.mask().area() / horse.mask().size().area())
                    .isBetween(0.05, 0.5);
        });
    }
}
