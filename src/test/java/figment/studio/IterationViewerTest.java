package figment.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import figment.engine.Segmentation;
import figment.engine.mrf.Beliefs;
import figment.engine.mrf.IterationHistory;
import figment.engine.shape.CellGrid;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.image.Agreement;
import figment.image.Mask;
import figment.job.Job;
import figment.studio.model.MessagePassingDemo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Slider;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import javafx.scene.text.Text;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.junit.jupiter.api.Test;

class IterationViewerTest extends AbstractViewerTest {
    private void setSliderValue(String selector, double value) {
        Slider slider = (Slider) findNode(selector);
        runOnFxThread(() -> slider.setValue(value));
        waitUntilIdle();
    }

    @Test
    void canvasAndChartsMatchEngineIteration() {
        runOnFxThread(() -> controllers.navigationController().moveSelection(2));
        pressKeys(KeyCode.F3);
        CellMrfResult cells = getSegmentation().cells().orElseThrow();
        List<IterationHistory.Iteration> iterations = IterationHistory.recordRun(
                        cells.mrf(), cells.config(), Job.serial())
                .iterations();
        assertThat(getText("#bp-outcome")).contains((iterations.size() - 1) + " iterations");

        setSliderValue("#iteration-slider", 0);
        pressKeys(KeyCode.PERIOD);
        Mask firstIterationMask = getSegmentation()
                .diagnostics()
                .segmentWithBeliefs(iterations.get(1).beliefs(), Job.serial())
                .mask();
        assertThat(getText("#iteration")).startsWith("Iteration 1 of");
        assertThat(DiscFixture.countDifferences(getDisplayedMask(), firstIterationMask))
                .isZero();
        assertThat(readLastNumber("#message-change"))
                .isCloseTo(iterations.get(1).maxMessageChange(), within(0.001));
        assertThat(readLastNumber("#energy")).isCloseTo(iterations.get(1).energy(), within(0.1));
        assertThat(readLastNumber("#changed-cells"))
                .isEqualTo(iterations.get(1).changedNodes().size());
        assertThat(readLastNumber("#iou"))
                .isCloseTo(Agreement.computeIou(firstIterationMask, DiscFixture.createMask(2)), within(0.001));

        pressKeys(KeyCode.F3);
        assertThat(DiscFixture.countDifferences(getDisplayedMask(), DiscFixture.createMask(2)))
                .isZero();
    }

    @Test
    void noTextIsTruncatedOnSmallScreenWithAllPanelsOpen() {
        runOnFxThread(() -> mainWindow.getStage().setWidth(1280));
        setWindowHeight(720);
        runOnFxThread(() -> controllers.navigationController().moveSelection(2));
        pressKeys(KeyCode.F3);
        pressKeys(KeyCode.I);
        runOnFxThread(() -> controllers.inspectionController().selectMostUncertainCell());
        pressKeys(KeyCode.COMMA);
        TabPane tabs = (TabPane) findNode(".tab-pane");
        for (Tab tab : tabs.getTabs()) {
            runOnFxThread(() -> tabs.getSelectionModel().select(tab));
            waitUntilIdle();
            assertThat(runOnFxThread(this::findTruncatedTexts))
                    .as(tab.getText())
                    .isEmpty();
        }
        runOnFxThread(() -> controllers.navigationController().moveSelection(-2));
        pressKeys(KeyCode.F);
        assertThat(runOnFxThread(this::findTruncatedTexts))
                .as("image with a prediction")
                .isEmpty();
    }

    private List<String> findTruncatedTexts() {
        return mainWindow.getStage().getScene().getRoot().lookupAll("LabeledText").stream()
                .filter(text ->
                        Stream.iterate(text, Objects::nonNull, Node::getParent).allMatch(Node::isVisible))
                .map(text -> ((Text) text).getText())
                .filter(content -> content.endsWith("..."))
                .toList();
    }

    @Test
    void playbackVisitsEveryIterationAndReplaysAfterStroke() {
        List<Integer> visitedIterations = new CopyOnWriteArrayList<>();
        pressKeys(KeyCode.F3);
        setSliderValue("#trial-rounds", 2);
        runOnFxThread(() -> {
            controllers
                    .playbackController()
                    .snapshotProperty()
                    .subscribe(
                            (_, current) -> current.ifPresent(snapshot -> visitedIterations.add(snapshot.iteration())));
        });
        pressKeys(KeyCode.P);
        waitUntil(() -> !controllers.playbackController().playingProperty().getValue());
        assertThat(visitedIterations).containsExactly(0, 1, 2);
        assertThat(getText("#bp-outcome")).contains("limit of 2");

        click("#replay-after-each-stroke");
        visitedIterations.clear();
        drag(20, 20, 30, 20);
        waitUntil(() -> !controllers.playbackController().playingProperty().getValue());
        assertThat(visitedIterations).endsWith(0, 1, 2);
    }

    @Test
    void trialParametersTakeEffectOnlyWhenApplied() {
        pressKeys(KeyCode.F3);
        Segmentation initial = getSegmentation();
        setSliderValue("#trial-coupling", 0);
        assertThat(DiscFixture.countDifferences(
                        getDisplayedMask(),
                        getSnapshot()
                                .recording()
                                .getSnapshot(0)
                                .computeSegmentation(Job.serial())
                                .mask()))
                .isZero();
        assertThat(readLastNumber("#changed-cells")).isZero();
        assertThat(getSegmentation()).isSameAs(initial);

        click("#revert");
        assertThat(getSnapshot().isFinal()).isTrue();
        setSliderValue("#trial-damping", 0.5);
        click("#apply");
        assertThat(getSegmentation().cells().orElseThrow().config().damping()).isEqualTo(0.5);
        assertThat(getSnapshot().isFinal()).isTrue();
    }

    @Test
    void overlaysAreDrawnOnCanvasAndInGif() throws IOException {
        pressKeys(KeyCode.F3);
        setSliderValue("#trial-rounds", 2);
        Color baseColor = getColorAt(8, 110);
        click("#shapes");
        assertThat(baseColor.getGreen()).isGreaterThan(baseColor.getBlue());
        assertThat(getColorAt(8, 110).getBlue())
                .isGreaterThan(getColorAt(8, 110).getGreen());
        click("#entropy");
        assertThat(getColorAt(8, 110).getBrightness()).isLessThan(baseColor.getBrightness());
        click("#entropy");
        click("#messages");

        Path file = tempDirectory.resolve("iterations.gif");
        dialogResponses.add(file);
        click("#save-as-gif");
        ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
        try (ImageInputStream in = ImageIO.createImageInputStream(file.toFile())) {
            reader.setInput(in);
            assertThat(reader.getNumImages(true))
                    .isEqualTo(getSnapshot().recording().getIterations().size());
            int discRgb = reader.read(getSnapshot().iteration()).getRGB(70 * 720 / 160, 62 * 720 / 160);
            assertThat(discRgb >> 16 & 0xFF).isGreaterThan(200);
            assertThat(discRgb & 0xFF).isLessThan(100);
        }
    }

    @Test
    void demoChainIsExactAfterForwardAndBackwardPass() {
        inspectBoundaryCell();
        openTab("demo");
        double initialError = readLastNumber("#demo-error");
        for (int message = 0; message < 6; message++) click("#pass-a-message");
        assertThat(initialError).isPositive();
        assertThat(readLastNumber("#demo-error")).isZero();
        assertThat(getText("#demo-explanation")).startsWith("Message 6: B to A");

        assertThat(getText("#demo-message .heading")).isEqualTo("B→A");

        click("#loop");
        for (int message = 0; message < 4; message++) click("#pass-a-message");
        assertThat(getText("#demo-explanation")).startsWith("Message 4: D to A");
    }

    @Test
    void demoLoopExplainsDoubleCountingOnlyAfterConvergence() {
        inspectBoundaryCell();
        openTab("demo");
        click("#loop");
        for (int message = 0; message < 8; message++) fireButton("#pass-a-message");
        assertThat(getText("#demo-explanation")).contains("Continue until");

        runOnFxThread(() -> controllers.inspectionController().stepDemo(80));
        assertThat(getText("#demo-explanation")).contains("counted again");
    }

    @Test
    void trivialDemoOffersUncertainCellsAndNormalizesBarsPerRow() {
        pressKeys(KeyCode.F3);
        setSliderValue("#trial-coupling", 0);
        inspectBoundaryCell();
        openTab("demo");
        assertThat(getText("#demo-explanation")).contains("messages have little effect");
        assertThat(findNode("#start-at-the-most-uncertain-cell").isVisible()).isTrue();

        fireButton("#start-at-the-most-uncertain-cell");
        Node panel = findNode("#demo-explanation").getParent();
        assertThat(runOnFxThread(() -> panel.lookupAll(".hypothesis").stream()
                        .map(IterationViewerTest::getMaxBarHeight)
                        .toList()))
                .hasSize(4)
                .containsOnly(38.0);
    }

    private static double getMaxBarHeight(Node row) {
        return Stream.of(".belief", ".exact")
                .flatMap(style -> row.lookupAll(style).stream())
                .mapToDouble(bar -> bar.getLayoutBounds().getHeight())
                .max()
                .orElseThrow();
    }

    @Test
    void demoSelectsHighestEntropyBlockAndMessageExplainsBeliefUpdate() {
        openTab("demo");
        fireButton("#start-at-the-most-uncertain-cell");
        MessagePassingDemo initial = runOnFxThread(() ->
                controllers.inspectionController().demoProperty().getValue().orElseThrow());
        MessagePassingDemo afterOneMessage = initial.withMessageCount(1);

        CellGrid grid = getSnapshot().cells().grid();
        Beliefs unaryBeliefs = getSnapshot().recording().getSnapshot(0).beliefs();
        double selectedEntropy = initial.path().stream()
                .mapToDouble(unaryBeliefs::computeEntropy)
                .sum();
        for (int columnOffset : new int[] {-1, 1}) {
            for (int rowOffset : new int[] {-grid.columns(), grid.columns()}) {
                assertThat(IntStream.of(0, columnOffset, rowOffset, columnOffset + rowOffset)
                                .map(offset -> offset + getSelectedCell())
                                .mapToDouble(unaryBeliefs::computeEntropy)
                                .sum())
                        .isLessThanOrEqualTo(selectedEntropy + 1e-9);
            }
        }
        assertThat(unaryBeliefs.computeEntropy(initial.path().get(1)))
                .isGreaterThanOrEqualTo(
                        unaryBeliefs.computeEntropy(initial.path().get(3)));

        double[] product = afterOneMessage.computeLastMessage();
        Arrays.setAll(product, label -> product[label] * initial.beliefs().getProbability(1, label));
        for (int label = 0; label < product.length; label++) {
            assertThat(product[label] / Arrays.stream(product).sum())
                    .isCloseTo(afterOneMessage.beliefs().getProbability(1, label), within(1e-4));
        }
    }

    @Test
    void demoKeepsMessageCountAcrossTabSwitches() {
        openTab("demo");
        fireButton("#start-at-the-most-uncertain-cell");
        for (int message = 0; message < 3; message++) fireButton("#pass-a-message");

        openTab("model");
        openTab("demo");

        assertThat(runOnFxThread(() -> controllers
                        .inspectionController()
                        .demoProperty()
                        .getValue()
                        .map(MessagePassingDemo::messageCount)))
                .contains(3);
    }

    @Test
    void panelsShowPlaceholdersWhenResultHasNoCells() {
        runOnFxThread(() -> controllers
                .projectController()
                .openProject(DiscFixture.createStandardProject(tempDirectory.resolve("untrained"), 0)));
        waitUntilIdle();
        pressKeys(KeyCode.P);
        inspectBoundaryCell();
        assertThat(getText("#iteration-placeholder")).startsWith("Grid cells appear once Figment has trained");
        assertThat(findNode("#iteration-placeholder").isVisible()).isTrue();
        for (String tab : List.of("demo", "model", "settings")) openTab(tab);
        assertThat(getText("#model-summary")).startsWith("No model is trained yet");
    }
}
