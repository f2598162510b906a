package figment.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.format.dataset.DatasetLayout;
import figment.format.dataset.FilenameMatcher;
import figment.image.Mask;
import figment.image.Size;
import figment.job.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which files are images, and which mask each gets. In the name templates, {@code @} stands for an index. */
class PairingTest {
    @TempDir
    Path root;

    /** Returns a mask of disjoint vertical bars, one for each index. */
    private static Mask createBars(int... indices) {
        return Mask.where(TestFiles.createPlane(
                TestFiles.SIZE,
                (x, y) -> y > 8 && y < 40 && IntStream.of(indices).anyMatch(index -> x / 8 == index + 1) ? 255 : 0));
    }

    private void writeImages(String... names) {
        for (String name : names) Disk.write(root.resolve(name), Png.rgb(TestFiles.createDiscImage(0)));
    }

    private void writeMask(String name, int... barIndices) {
        Disk.write(root.resolve(name), Png.grey(createBars(barIndices)));
    }

    private static String expand(String template, int index) {
        return template.replace("@", Integer.toString(index));
    }

    private Dataset readDataset(String imageDirectory, String maskPath, Reading reading) {
        List<NamedFile> images =
                DatasetLayout.of(root.resolve(imageDirectory)).images().files();
        return Dataset.of(images, root.resolve(maskPath), reading, Job.serial());
    }

    private Dataset readDataset() {
        return readDataset("images", "masks", Reading.UNDECIDED);
    }

    private Map<String, Mask> getMasksByPath(Dataset dataset) {
        Map<String, Mask> masks = new TreeMap<>();
        for (NamedExample example : dataset.examples())
            masks.put(NamedFile.relativeTo(root, example.imageFile().file()).name(), example.mask());
        return masks;
    }

    @ParameterizedTest
    @CsvSource({
        "c@.tif, c@_cp_masks.png, c@_cp_output.png",
        "c@.png, c@_Simple Segmentation.png, c@_Probabilities.png",
        "c@.png, c@_nuclei.png, c@_overlay.png",
        "c@.png, mask_c@.png,",
        "c (@).png, c (@)_mask.png,",
        "images/image_@.png, masks/gt_@.png,",
        "images/img@.png, masks/mask@.png,",
        "images/@_training.tif, manual/@_manual1.png,",
        "images/@_sat.jpg, masks/@_mask.png,",
        "imagesTr/case_@_0000.png, labelsTr/case_@.png,",
        "01/t00@.tif, 01_GT/SEG/man_seg00@.png,",
        "images/c@.jpg, outlined/c@.png,",
        "leftImg8bit/val/ulm/ulm_@_19_leftImg8bit.png, gtFine/val/ulm/ulm_@_19_gtFine_labelIds.png, gtFine/val/ulm/ulm_@_19_gtFine_color.png",
        "c@_json/img.png, c@_json/label.png, c@_json/label_viz.png",
        "images/c@.jpg, masks/c@_json/label.png, masks/c@_json/label_viz.png",
        "JPEGImages/c@.jpg, SegmentationClass/c@.png, SegmentationClassVisualization/c@.jpg",
        "images/video@/0.jpg, masks/video@/0.png, overlays/video@/0.jpg",
        "run_@/images/0.jpg, run_@/masks/0.png,"
    })
    void infersNamingRuleOfDataset(String image, String mask, String visualization) {
        for (int index = 1; index <= 2; index++) {
            writeImages(expand(image, index));
            writeMask(expand(mask, index), index);
            if (visualization != null) writeImages(expand(visualization, index));
        }
        Map<String, Mask> expected = Map.of(expand(image, 1), createBars(1), expand(image, 2), createBars(2));
        for (Dataset dataset :
                List.of(Dataset.in(root, Reading.UNDECIDED, Job.serial()), readDataset("", "", Reading.UNDECIDED))) {
            assertThat(getMasksByPath(dataset)).isEqualTo(expected);
            assertThat(dataset.imagesWithoutMask()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "cat_1 cat_2, dog_1 dog_2",
        "train_1 train_2, test_1_mask test_2_mask",
        "a_day1 b_day1, a_day2_mask b_day2_mask",
        "slide_1_1 slide_1_2, slide_2_mask",
        "img_1 img_2 img_3, mask_0 mask_1 mask_2",
        "image_0, gt_1",
        "a1, a1b a12",
        "a b, a_flipped c d",
        "1 2, 1_2 2_1",
        "train/0, val/0",
        "run_1/0, run_2/0",
        "x/0 y/1, y/0",
        "x/0 y/0, 0",
        "a, a_1.jpg"
    })
    void doesNotPairOtherSubjects(String imageStems, String maskStems) {
        for (String stem : imageStems.split(" ", -1)) writeImages("images/" + stem + ".png");
        for (String stem : maskStems.split(" ", -1)) writeMask("masks/" + stem + ".png", 0);
        Dataset dataset = readDataset();
        assertThat(dataset.examples()).isEmpty();
        assertThat(dataset.unpairedMasks()).hasSameSizeAs(maskStems.split(" ", -1));
    }

    @Test
    void longestImageNameWinsAndMaskOfMissingImageIsNotReassigned() {
        writeImages("images/a.png", "images/a_1.png", "images/b.png");
        writeMask("masks/a_mask.png", 0);
        writeMask("masks/a_1_mask.png", 1);
        writeMask("masks/a_2_mask.png", 2);
        writeMask("masks/b_1_mask.png", 3);
        assertThat(getMasksByPath(readDataset()))
                .isEqualTo(Map.of("images/a.png", createBars(0), "images/a_1.png", createBars(1)));
    }

    @Test
    void mixedConventionalNamesAreAllPaired() {
        writeImages("images/a.png", "images/b.png", "images/c.png", "images/d.png", "images/d.jpg");
        List<String> names = List.of("a", "b_mask", "batch/c_gt", "d", "d.jpg");
        for (int i = 0; i < names.size(); i++) writeMask("masks/" + names.get(i) + ".png", i);
        assertThat(getMasksByPath(readDataset()).values())
                .containsExactly(createBars(0), createBars(1), createBars(2), createBars(4), createBars(3));
    }

    @Test
    void photographsWithDerivedNamesRemainImages() {
        String[] names = {"a.png", "a_dapi.png", "a_roi.png", "face.jpg", "face_with_mask.jpg", "gas_mask.jpg"};
        writeImages(names);
        assertThat(TestFiles.getNames(DatasetLayout.of(root).images().files())).containsExactlyInAnyOrder(names);
    }

    @ParameterizedTest
    @CsvSource({
        "a/images/a.png, a/masks/7fe@0c.png",
        "images/a.png, masks/a_@.png",
        "images/a.png, masks/a/@.png",
        "a.png, a_mask_@.png"
    })
    void combinesOneFilePerInstance(String image, String mask) {
        writeImages(image);
        for (int index : List.of(0, 1, 3)) writeMask(expand(mask, index), index);
        Dataset dataset = Dataset.in(root, Reading.UNDECIDED, Job.serial());
        assertThat(getMasksByPath(dataset)).isEqualTo(Map.of(image, createBars(0, 1, 3)));
        assertThat(dataset.warnings()).singleElement().asString().startsWith("Touching instances");
    }

    @Test
    void rejectsNumberedVersionsAndTiles() {
        writeImages("images/a.png", "images/b.png");
        writeMask("masks/a_1.png", 0, 1, 2);
        writeMask("masks/a_2.png", 0, 1, 3);
        for (String name : List.of("masks/b_1.png", "masks/b_2.png"))
            Disk.write(root.resolve(name), Png.grey(Mask.empty(new Size(32, 24))));
        Dataset dataset = readDataset();
        assertThat(dataset.examples()).isEmpty();
        assertThat(dataset.failures().toString()).contains("a_1.png", "overlap", "b_1.png", "32x24");
    }

    @ParameterizedTest
    @CsvSource({
        "masks/a_cat.png, masks/a_dog.png",
        "masks/cat/a.png, masks/dog/a.png",
        "masks/a/cat.png, masks/a/dog.png"
    })
    void oneFilePerClassRequiresLabelOption(String catMask, String dogMask) {
        writeImages("images/a.png");
        writeMask(catMask, 0);
        writeMask(dogMask, 2);
        assertThatThrownBy(this::readDataset)
                .isInstanceOfSatisfying(
                        AmbiguousInputException.class,
                        ambiguity -> assertThat(ambiguity.getChoices()).containsExactly("cat", "dog", "all"));
        Map.of("dog", createBars(2), "all", createBars(0, 2))
                .forEach((label, expected) -> assertThat(getMasksByPath(
                                readDataset("images", "masks", Reading.UNDECIDED.with(ImportOption.LABEL, label))))
                        .isEqualTo(Map.of("images/a.png", expected)));
    }

    @Test
    void cocoFileNameSelectsSplitOfRepeatedFrameName() {
        String coco = """
                {"images": [{"id": 1, "file_name": "0.png"}], "categories": [{"id": 1, "name": "bar"}], "annotations":
                [{"image_id": 1, "category_id": 1, "segmentation": [[%1$d, 9, %2$d, 9, %2$d, 40, %1$d, 40]]}]}""";
        writeImages("images/train2017/0.png", "images/val2017/0.png");
        TestFiles.write(root.resolve("annotations/instances_train2017.json"), coco.formatted(8, 16));
        TestFiles.write(root.resolve("annotations/instances_val2017.json"), coco.formatted(16, 24));
        TestFiles.write(root.resolve("annotations/person_keypoints_val2017.json"), coco.formatted(24, 32));
        assertThat(getMasksByPath(readDataset("images", "annotations", Reading.UNDECIDED)))
                .isEqualTo(Map.of("images/train2017/0.png", createBars(0), "images/val2017/0.png", createBars(1)));
        assertThat(getMasksByPath(readDataset("images/val2017", "annotations", Reading.UNDECIDED)))
                .isEqualTo(Map.of("images/val2017/0.png", createBars(1)));
    }

    @Test
    void labelStudioTasksMapBrushFilesToImages() {
        writeImages("images/1.png", "images/b c.png", "images/d.png");
        writeMask("masks/task-1-annotation-4-by-1-tag-dry-leaf-0.png", 0);
        writeMask("masks/task-1-annotation-4-by-1-tag-dry-leaf-1.png", 2);
        writeMask("masks/task-1-annotation-4-by-1-tag-stem-0.png", 4);
        writeMask("masks/task-2-annotation-5-by-1-tag-stem-0.png", 4);
        writeMask("masks/task-3-annotation-6-by-1-tag-stem-0.png", 4);
        writeMask("masks/task-3-annotation-7-by-2-tag-stem-0.png", 4);
        assertThatThrownBy(this::readDataset).hasMessageContaining("JSON-MIN");
        TestFiles.write(root.resolve("masks/project.at.json"), """
                [{"id": 1, "data": {"photo": "/data/local-files/?d=x/b%20c.png"}},
                {"id": 2, "image": "/data/upload/7/0a1b2c3d-1.png"}, {"id": 3, "image": "d.png"}]""");
        assertThatThrownBy(this::readDataset).hasMessageContaining("dry-leaf, stem");
        Dataset dataset = readDataset("", "", Reading.UNDECIDED.with(ImportOption.LABEL, "dry-leaf"));
        assertThat(getMasksByPath(dataset))
                .isEqualTo(Map.of("images/b c.png", createBars(0, 2), "images/1.png", createBars()));
        assertThat(dataset.unpairedMasks()).singleElement().asString().contains("task 3 has several annotations");
    }

    @Test
    void scribblesPredictionsAndExcludedDirectoriesAreNeitherImagesNorMasks() {
        writeImages("images/a.png");
        for (String directory : List.of("scribbles", "predictions", "hints")) writeMask(directory + "/a.png", 0);
        Dataset dataset = Dataset.in(root, List.of(root.resolve("hints")), Reading.UNDECIDED, Job.serial());
        assertThat(dataset.examples()).isEmpty();
        assertThat(TestFiles.getNames(dataset.imagesWithoutMask())).containsExactly("a.png");
    }

    @Test
    void masksOfAnotherSplitInSameTreeAreNotUsed() {
        writeImages("train/images/0.png", "test/images/0.png");
        writeMask("train/masks/0.png", 0);
        assertThat(readDataset("test/images", "", Reading.UNDECIDED).examples()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "video@/0.jpg, video@/0.png",
        "image_@.png, gt_@.png",
        "c@_json/img.png, c@_json/label.png",
        "c@.png, batch@/c@_cells.png"
    })
    void pairsTenThousandNames(String image, String mask) {
        List<NamedFile> images = createNames(image);
        List<NamedFile> masks = createNames(mask);
        Map<NamedFile, NamedFile> pairs =
                FilenameMatcher.match(images, masks, file -> file).pairs();
        assertThat(images.stream().map(pairs::get).toList()).isEqualTo(masks);
    }

    private List<NamedFile> createNames(String template) {
        return IntStream.range(0, 10_000)
                .mapToObj(index -> NamedFile.relativeTo(root, root.resolve(expand(template, index))))
                .toList();
    }
}
