package figment.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import figment.engine.mrf.Beliefs;
import figment.engine.mrf.Mrf;
import figment.engine.setting.Settings;
import figment.engine.shape.Direction;
import figment.image.BoundingBox;
import figment.image.PatchConstraint;
import figment.image.SourceRegion;
import figment.project.Project;
import figment.studio.view.control.DisplayFormats;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;

class InspectorTest extends AbstractViewerTest {
    @Test
    void displayedContributionsReproduceDisplayedBeliefs() {
        inspectBoundaryCell();
        fireButton("#all-hypotheses");
        Beliefs beliefs = getSegmentation().cells().orElseThrow().beliefs();
        int cell = getSelectedCell();
        double[] weights = new double[beliefs.mrf().getLabelCount(cell)];
        weights[beliefs.getArgmaxLabel(cell)] = 1;
        for (int label = 0; label < weights.length; label++) {
            if (label == beliefs.getArgmaxLabel(cell)) continue;
            runOnFxThread(findNode("#hypothesis-" + label)::requestFocus);
            waitUntilIdle();
            double logRatio = readLastNumber("#contribution-unary .fixed-layout-text");
            for (Direction direction : Direction.ALL)
                logRatio +=
                        readLastNumber("#contribution-" + DisplayFormats.formatName(direction) + " .fixed-layout-text");
            weights[label] = Math.exp(-logRatio);
        }
        for (int label = 0; label < weights.length; label++) {
            double displayedBelief = readLastNumber("#hypothesis-" + label + " .probabilities") / 100;
            assertThat(displayedBelief).isCloseTo(beliefs.getProbability(cell, label), within(0.0006));
            assertThat(weights[label] / Arrays.stream(weights).sum()).isCloseTo(displayedBelief, within(0.015));
        }
    }

    @Test
    void arrowKeyMovesSelectionAndNeighborButtonOpensPairwiseTable() {
        inspectBoundaryCell();
        int firstCell = getSelectedCell();
        runOnFxThread(
                () -> mainWindow.getCanvas().updateViewport(viewport -> viewport.fitTo(new BoundingBox(0, 0, 10, 10))));
        pressKeys(KeyCode.RIGHT);
        assertThat(getSelectedCell()).isEqualTo(firstCell + 1);
        assertThat(getViewport()
                        .getVisibleBounds()
                        .intersection(getSnapshot().cells().grid().getCellBounds(firstCell + 1))
                        .isEmpty())
                .isFalse();

        setWindowHeight(600);
        fireButton("#contribution-west");
        Node table = findNode("#pairwise-table");
        assertThat(runOnFxThread(() -> table.localToScene(0, 0).getY()))
                .as("the table scrolls into view")
                .isLessThan(500);
        Beliefs beliefs = getSnapshot().beliefs();
        Mrf mrf = beliefs.mrf();
        assertThat(readLastNumber("#pairwise-value"))
                .isCloseTo(
                        mrf.getLogPairwise(
                                mrf.findLink(firstCell + 1, firstCell),
                                beliefs.getArgmaxLabel(firstCell + 1),
                                beliefs.getArgmaxLabel(firstCell)),
                        within(0.006));
    }

    @Test
    void openingAnotherProjectSelectsBrushTool() {
        pressKeys(KeyCode.I);
        runOnFxThread(() ->
                controllers.projectController().openProject(DiscFixture.writeImages(tempDirectory.resolve("other"))));
        waitUntilIdle();

        drag(55, 60, 85, 60);

        assertThat(getMask().isObject(70, 60)).isTrue();
    }

    @Test
    void hoverPreviewsHypothesisAndConstraintIsSavedAndUndoable() {
        pressKeys(KeyCode.I);
        drag(30, 100);
        fireButton("#all-hypotheses");
        int cell = getSelectedCell();
        BoundingBox area = getSnapshot().cells().grid().getCellBounds(cell);
        int x = area.x() + area.width() / 2;
        int y = area.y() + area.height() / 2;
        robot.robotContext()
                .getMouseRobot()
                .move(robot.point(findNode("#hypothesis-1")).query());
        waitUntilIdle();
        assertThat(getColorAt(x, y).getRed()).isGreaterThan(0.9);
        assertThat(getMask().isObject(x, y)).isFalse();

        click("#hypothesis-1 .pin");
        assertThat(getMask().isObject(x, y)).isTrue();
        assertThat(getText("#iteration-caption")).contains("pin");
        Project project = runOnFxThread(
                () -> controllers.model().projectProperty().getValue().orElseThrow());
        assertThat(project.annotations()
                        .read(project.images().list().getFirst())
                        .pins())
                .extracting(PatchConstraint::area)
                .containsExactly(area);

        pressKeys(KeyCode.SHORTCUT, KeyCode.Z);
        assertThat(getMask().isObject(x, y)).isFalse();
        assertThat(getSelectedCell()).isEqualTo(cell);
    }

    @Test
    void canvasGainsFocusWhenFocusedControlIsHidden() {
        inspectBoundaryCell();
        Node button = findNode("#all-hypotheses");
        runOnFxThread(button::requestFocus);
        assertThat(runOnFxThread(mainWindow.getStage().getScene()::getFocusOwner))
                .isSameAs(button);

        runOnFxThread(() -> mainWindow.sidePanelOpenProperty().set(false));
        waitUntil(() -> mainWindow.getStage().getScene().getFocusOwner() == mainWindow.getCanvas());
    }

    @Test
    void shapeMemberOpensSourceImageAtItsRegion() {
        openTab("model");
        click("#dictionary .tile");
        SourceRegion member = runOnFxThread(() -> controllers
                .model()
                .modelProperty()
                .getValue()
                .orElseThrow()
                .describe()
                .shapes()
                .shapes()
                .getFirst()
                .members()
                .getFirst());
        click(".source-regions .tile");
        assertThat(getOpenImageName()).isIn("2.png", "3.png");
        assertThat(runOnFxThread(() -> controllers.model().focusRegionProperty().getValue()))
                .contains(member.area());
        Color borderColor =
                getColorAt(member.area().x(), member.area().y() + member.area().height() / 2.0);
        assertThat(borderColor.getHue()).isCloseTo(Color.YELLOW.getHue(), within(3.0));
        assertThat(borderColor.getSaturation()).isGreaterThan(0.9);

        fireDialogButton("Go back");
        assertThat(getOpenImageName()).isEqualTo("0.png");
    }

    @Test
    void largeSourceRegionDoesNotZoomOutBeyondFit() {
        SourceRegion largeRegion = new SourceRegion(
                getOpenProject().examples().getFirst().id(),
                DiscFixture.SIZE.bounds().expand(-10));
        runOnFxThread(() -> controllers.navigationController().openSourceRegion(largeRegion));
        waitUntilIdle();
        double regionZoom = getViewport().zoom();

        pressKeys(KeyCode.SHORTCUT, KeyCode.DIGIT0);

        assertThat(getOpenImageName()).isEqualTo("2.png");
        assertThat(regionZoom).isGreaterThanOrEqualTo(0.99 * getViewport().zoom());
    }

    @Test
    void settingsAreValidatedTriggerRetrainingAndCanBeReset() {
        openTab("settings");
        enterText("#setting-damping", "2");
        assertThat(getText("#setting-error")).startsWith("Damping must be a number from 0.0 to 0.95");
        assertThat(getSegmentation().cells().orElseThrow().config().damping()).isZero();

        enterText("#setting-shapes", "5");
        assertThat(getSegmentation().cells().orElseThrow().dictionary().boundaryShapes())
                .hasSize(5);

        click("#reset-to-defaults");
        assertThat(runOnFxThread(() -> controllers
                        .model()
                        .optionsProperty()
                        .getValue()
                        .orElseThrow()
                        .settings()))
                .isEqualTo(Settings.DEFAULT);
        assertThat(((TextField) findNode("#setting-damping")).getText()).isEqualTo("0.0");
    }

    private void enterText(String selector, String text) {
        TextField field = (TextField) findNode(selector);
        runOnFxThread(() -> {
            field.requestFocus();
            field.setText(text);
        });
        pressKeys(KeyCode.ENTER);
    }

    @Test
    void everyFocusableControlHasAccessibleText() {
        pressKeys(KeyCode.F3);
        inspectBoundaryCell();
        for (String tab : List.of("demo", "model", "settings")) openTab(tab);
        List<Node> unnamedControls =
                runOnFxThread(() -> mainWindow.getStage().getScene().getRoot().lookupAll("*").stream()
                        .filter(node -> node instanceof ButtonBase
                                || node instanceof Slider
                                || node instanceof TextField
                                || node instanceof ChoiceBox<?>)
                        .filter(node -> node.isFocusTraversable()
                                && !node.getStyleClass().contains("action"))
                        .filter(node -> Objects.toString(node.queryAccessibleAttribute(AccessibleAttribute.TEXT), "")
                                .isBlank())
                        .toList());
        assertThat(unnamedControls).isEmpty();
    }

    @Test
    void showsFragmentVotesAndStageOutputs() {
        inspectBoundaryCell();
        assertThat(((Pane) findNode("#votes")).getChildren()).isNotEmpty();
        assertThat(((Pane) findNode("#stages")).getChildren())
                .hasSameSizeAs(getSegmentation().diagnostics().listStageOutputs())
                .isNotEmpty();

        drag(4, 116);
        assertThat(readLastNumber("#hypothesis-0 .probabilities")).isCloseTo(100, within(1.0));
        assertThat(readLastNumber("#stages .stage")).isLessThan(50);
    }
}
