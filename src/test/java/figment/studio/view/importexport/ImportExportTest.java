package figment.studio.view.importexport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import figment.format.Disk;
import figment.format.NamedFile;
import figment.format.Png;
import figment.format.TestFiles;
import figment.format.codec.MaskPngReader;
import figment.format.export.ExportFormat;
import figment.project.AnnotationStatus;
import figment.studio.AbstractStudioTest;
import figment.studio.DiscFixture;
import figment.studio.SyntheticEvents;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.image.ImageView;
import javafx.scene.input.MouseButton;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** Window tests of the import, export and calibration dialogs. */
class ImportExportTest extends AbstractStudioTest {
    @Override
    protected Optional<Path> createProject() {
        return Optional.of(DiscFixture.createStandardProject(tempDirectory, 2));
    }

    private void runMenuItem(String label) {
        runOnFxThread(
                () -> SyntheticEvents.fireMenuItem(mainWindow.getCommands().getMenuBar(), label));
        waitUntilIdle();
    }

    private void selectComboBoxItem(String query, int index) {
        runOnFxThread(
                () -> robot.lookup(query).queryComboBox().getSelectionModel().select(index));
        waitUntilIdle();
    }

    @Test
    void exportWritesAcceptedMasksAndConfirmsOverwrite() {
        runMenuItem("Export");
        assertThat(getText("#caption")).startsWith("2.png · imported");
        assertThat(runOnFxThread(
                        () -> robot.lookup("#preview").queryAs(ImageView.class).getImage()))
                .isNotNull();
        fireButton("#confirm");
        Path outputDirectory = tempDirectory.resolve("project-mask");
        assertThat(TestFiles.hashFiles(outputDirectory)).containsOnlyKeys("2.png", "3.png");
        assertThat(MaskPngReader.readMask(outputDirectory.resolve("2.png"))).isEqualTo(DiscFixture.createMask(2));

        TestFiles.write(outputDirectory.resolve("2.png"), "existing");
        runMenuItem("Export");
        fireButton("#confirm");
        assertThat(outputDirectory.resolve("2.png")).hasContent("existing");
        fireDialogButton("Replace them");
        assertThat(MaskPngReader.readMask(outputDirectory.resolve("2.png"))).isEqualTo(DiscFixture.createMask(2));
    }

    @Test
    void exportIncludesEditsMadeAfterAccept() {
        runOnFxThread(() -> controllers.navigationController().moveSelection(2));
        waitUntilIdle();
        drag(10, 10, 20, 10);

        runMenuItem("Export");
        assertThat(getText("#caption")).startsWith("2.png · edited");
        fireButton("#confirm");

        assertThat(MaskPngReader.readMask(tempDirectory.resolve("project-mask/2.png"))
                        .isObject(15, 10))
                .isTrue();
    }

    @Test
    void singleImageExportDefaultsToCutoutRegardlessOfDatasetFormat() throws IOException {
        runOnFxThread(() -> {
            preferences.put("export", ExportFormat.MASK.id());
            controllers
                    .projectController()
                    .openProject(DiscFixture.writeImages(tempDirectory.resolve("one"))
                            .resolve("0.png"));
        });
        waitUntilIdle();
        drag(55, 60, 85, 60);
        drag(MouseButton.SECONDARY, 10, 10, 150, 10);

        runMenuItem("Export");
        fireButton("#confirm");

        BufferedImage cutout = ImageIO.read(
                tempDirectory.resolve("one/discs/0-figment-cutout/0.png").toFile());
        assertThat(cutout.getRGB(70, 60) >>> 24).isEqualTo(255);
        assertThat(cutout.getRGB(5, 100) >>> 24).isZero();
    }

    @Test
    void predictsDirectoryOutsideProject() {
        Disk.write(tempDirectory.resolve("more/new.png"), Png.rgb(DiscFixture.createImage(0)));
        dialogResponses.add(tempDirectory.resolve("more"));
        runMenuItem("Run the model");
        fireButton("#confirm");
        assertThat(TestFiles.hashFiles(tempDirectory.resolve("more-mask"))).containsOnlyKeys("new.png");
        assertThat(MaskPngReader.readMask(tempDirectory.resolve("more-mask/new.png")))
                .isEqualTo(getMask());
        assertThat(getOpenProject().images().list()).hasSize(DiscFixture.IMAGE_COUNT);
    }

    @Test
    void rulerCalibrationSetsUnitOfMeasurements() throws IOException {
        runMenuItem("Set the scale");
        drag(20, 60, 120, 60);
        runOnFxThread(() -> robot.lookup("#length").queryTextInputControl().setText("2,5 cm"));
        fireButton("#confirm");
        assertThat(getOpenProject()
                        .images()
                        .getCalibration(getOpenProject().images().list().getLast())
                        .orElseThrow()
                        .pixelWidth())
                .isCloseTo(0.025, withinPercentage(1));
        runMenuItem("Export");
        selectComboBoxItem(".dialog-pane #images", 2);
        selectComboBoxItem("#format", List.of(ExportFormat.values()).indexOf(ExportFormat.CSV));
        assertThat(getText("#caption")).contains("0.png · proposed", "1 instance", "cm");
        fireButton("#confirm");
        assertThat(Files.readAllLines(tempDirectory.resolve("project-csv/images.csv")))
                .hasSize(5)
                .last()
                .asString()
                .contains("3.png,imported", ",cm,");
    }

    @Test
    void importPromptsForClassListsUnpairedFilesAndKeepsExistingAnnotations() {
        Path maskDirectory = tempDirectory.resolve("external-masks");
        for (String name : List.of("0.png", "3.png", "unpaired.png")) {
            Disk.write(
                    maskDirectory.resolve(name),
                    Png.grey(TestFiles.createPlane(
                            DiscFixture.SIZE,
                            (x, y) -> DiscFixture.createMask(0).isObject(x, y) ? 7 : x < 9 ? 3 : 0)));
        }
        runMenuItem("Import masks");
        dialogResponses.add(maskDirectory);
        fireDialogButton("Choose a directory…");
        selectComboBoxItem("#import-mask-values", 2);
        assertThat(getText("#confirm")).isEqualTo("Import 1");
        selectComboBoxItem("#import-mask-values", 0);
        assertThat(getText("#confirm")).isEqualTo("Import");
        selectComboBoxItem("#import-label", 1);
        assertThat(runOnFxThread(() ->
                        List.copyOf(robot.lookup("#warnings").queryListView().getItems())))
                .anyMatch(warning -> warning.toString().contains("unpaired.png: there is no image named like"));
        assertThat(getText("#confirm")).isEqualTo("Import 1");
        fireButton("#confirm");
        List<NamedFile> entries = getOpenProject().images().list();
        assertThat(getOpenProject().annotations().read(entries.getFirst()).mask())
                .contains(DiscFixture.createMask(0));
        assertThat(getOpenProject().annotations().read(entries.getLast()).mask())
                .contains(DiscFixture.createMask(3));
        assertThat(runOnFxThread(() -> controllers.model().getStatuses().get(entries.getFirst())))
                .isEqualTo(AnnotationStatus.IMPORTED);
    }

    @Test
    void addedTiffStackPromptsForPageAndIsRemovable() {
        dialogResponses.add(TestFiles.writeTiffStack(tempDirectory.resolve("0 stack.tif"), 10, 20));
        runMenuItem("Add one image");
        runOnFxThread(() -> controllers
                .navigationController()
                .openImage(
                        controllers.model().listedEntriesProperty().getValue().getFirst()));
        waitUntilIdle();
        selectComboBoxItem(".dialog-pane .combo-box", 1);
        fireDialogButton("OK");
        assertThat(runOnFxThread(() -> controllers
                        .model()
                        .imageProperty()
                        .getValue()
                        .orElseThrow()
                        .image()
                        .getRgb(0, 0)))
                .isEqualTo(0xFF141414);
        runMenuItem("Remove this image");
        assertThat(getOpenProject().images().list()).hasSize(DiscFixture.IMAGE_COUNT);
    }
}
