package figment.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import figment.image.Label;
import figment.image.Mask;
import figment.image.Trimap;
import java.util.stream.IntStream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.shape.Circle;
import org.junit.jupiter.api.Test;

class ToolsTest extends AbstractStudioTest {
    private static final int OBJECT = Label.OBJECT.value();
    private static final int BACKGROUND = Label.BACKGROUND.value();
    private static final int UNKNOWN = Label.UNKNOWN.value();
    private static final int OUTSIDE = Label.OUTSIDE.value();

    @Test
    void brushCursorRestoresColorAfterRightDrag() {
        drag(MouseButton.SECONDARY, 20, 20, 30, 20);
        assertThat(runOnFxThread(() -> mainWindow
                        .getCanvas()
                        .pointerProperty()
                        .getValue()
                        .orElseThrow()
                        .secondary()))
                .isFalse();
    }

    @Test
    void twoStrokesSegmentDiscWithoutTrainedModel() {
        drag(55, 60, 85, 60);
        assertThat(getText("#hint")).contains("right-drag");
        drag(MouseButton.SECONDARY, 10, 10, 150, 10);

        assertThat(IntStream.range(55, 85)).allMatch(x -> getStrokes().get(x, 60) == OBJECT);
        assertThat(IntStream.range(10, 150)).allMatch(x -> getStrokes().get(x, 10) == BACKGROUND);
        assertThat(DiscFixture.countDifferences(getMask(), DiscFixture.createMask(0)))
                .isLessThan((int) DiscFixture.createMask(0).area() / 5);
    }

    @Test
    void headerSuggestsBrushAfterBox() {
        pressKeys(KeyCode.R);
        drag(30, 20, 110, 100);
        assertThat(getText("#hint")).startsWith("F selects the brush");

        pressKeys(KeyCode.F);
        assertThat(getText("#hint")).startsWith("Drag to add");
    }

    @Test
    void shortcutsSelectLabelAndEraser() {
        pressKeys(KeyCode.B);
        drag(20, 20);
        pressKeys(KeyCode.X);
        drag(40, 20, 80, 20);
        pressKeys(KeyCode.E);
        drag(60, 10, 60, 30);

        assertThat(new int[] {
                    getStrokes().get(20, 20),
                    getStrokes().get(45, 20),
                    getStrokes().get(60, 20)
                })
                .containsExactly(BACKGROUND, OBJECT, UNKNOWN);
    }

    @Test
    void shiftClickDrawsStraightLine() {
        drag(10, 10);
        dragWithModifier(KeyCode.SHIFT, 100, 100);

        assertThat(IntStream.range(10, 100)).allMatch(i -> getStrokes().get(i, i) == OBJECT);
        assertThat(getStrokes().get(100, 10)).isEqualTo(UNKNOWN);
    }

    @Test
    void brushCursorDiameterMatchesStrokeWidthAfterResizeAndZoom() {
        for (int i = 0; i < 7; i++) pressKeys(KeyCode.CLOSE_BRACKET);
        pressKeys(KeyCode.OPEN_BRACKET);
        runOnFxThread(() -> SyntheticEvents.fireScroll(mainWindow.getCanvas(), toCanvasPoint(80, 60), 80));
        drag(80, 60);

        long paintedWidth = countObjectPixelsInRow(60);
        Circle cursor = (Circle) findNode("Circle.tool-line");
        assertThat(paintedWidth).isGreaterThan(6);
        assertThat(2 * cursor.getRadius() / getViewport().scale()).isCloseTo(paintedWidth, within(1.01));
    }

    @Test
    void brushKeepsItsScreenSizeWhenZoomed() {
        for (int i = 0; i < 8; i++) pressKeys(KeyCode.CLOSE_BRACKET);
        drag(80, 20);
        zoomAtCanvasCenter(4);
        drag(80, 60);
        zoomAtCanvasCenter(0.25);
        drag(80, 100);

        assertThat(countObjectPixelsInRow(20)).isGreaterThan(16).isEqualTo(countObjectPixelsInRow(100));
        assertThat(countObjectPixelsInRow(60)).isCloseTo(countObjectPixelsInRow(20) / 4, within(1L));
    }

    private void zoomAtCanvasCenter(double factor) {
        runOnFxThread(() -> mainWindow
                .getCanvas()
                .updateViewport(viewport -> viewport.zoomBy(factor, viewport.width() / 2, viewport.height() / 2)));
    }

    private long countObjectPixelsInRow(int y) {
        return IntStream.range(0, 160)
                .filter(x -> getStrokes().get(x, y) == OBJECT)
                .count();
    }

    @Test
    void smallestBrushPaintsOnePixel() {
        for (int i = 0; i < 5; i++) pressKeys(KeyCode.OPEN_BRACKET);
        drag(30.25, 40.25);

        assertThat(DiscFixture.countDifferences(getStrokes(), Trimap.blank(DiscFixture.SIZE)))
                .isOne();
        assertThat(getStrokes().get(30, 40)).isEqualTo(OBJECT);
    }

    @Test
    void boxAndLassoFormUnionAndPreserveObjectStrokes() {
        drag(150, 110);
        pressKeys(KeyCode.R);
        drag(105, 95, 35, 25);
        pressKeys(KeyCode.L);
        drag(120, 10, 150, 10, 150, 40);

        assertThat(getStrokes().get(70, 60)).isEqualTo(UNKNOWN);
        assertThat(getStrokes().get(145, 15)).isEqualTo(UNKNOWN);
        assertThat(getStrokes().get(125, 35)).isEqualTo(OUTSIDE);
        assertThat(getStrokes().get(150, 110)).isEqualTo(OBJECT);
        assertThat(getMask().isObject(10, 10)).isFalse();
    }

    @Test
    void degenerateBoxOrLassoIsIgnored() {
        pressKeys(KeyCode.R);
        drag(50, 50);
        pressKeys(KeyCode.L);
        drag(50, 50, 70, 50);
        drag(20, 20, 90, 80);

        assertThat(getStrokes().isBlank()).isTrue();
    }

    @Test
    void altActivatesMenusOnlyWhenPressedAlone() {
        drag(10, 10);
        Menu fileMenu = ((MenuBar) findNode(".menu-bar")).getMenus().getFirst();
        robot.press(KeyCode.ALT);
        runOnFxThread(() -> SyntheticEvents.fireScroll(mainWindow.getCanvas(), toCanvasPoint(80, 60), 80, true));
        robot.release(KeyCode.ALT);
        pressKeys(KeyCode.F);
        pressKeys(KeyCode.DOWN);
        assertThat(runOnFxThread(fileMenu::isShowing)).isFalse();

        pressKeys(KeyCode.ALT);
        pressKeys(KeyCode.DOWN);
        assertThat(runOnFxThread(fileMenu::isShowing)).isTrue();
        runOnFxThread(fileMenu::hide);
    }

    @Test
    void altLassoFillsInterior() {
        pressKeys(KeyCode.B);
        pressKeys(KeyCode.L);
        dragWithModifier(KeyCode.ALT, 10, 10, 40, 10, 10, 40);

        assertThat(getStrokes().get(15, 15)).isEqualTo(BACKGROUND);
        assertThat(getStrokes().get(35, 35)).isEqualTo(UNKNOWN);
    }

    @Test
    void floodFillStopsAtColorEdge() {
        fireButton("#fill");
        drag(70, 60);

        Mask filledMask = Mask.where(getStrokes().overlayOn(Mask.empty(DiscFixture.SIZE)));
        long circumference = Math.round(2 * Math.PI * DiscFixture.RADIUS);
        assertThat(filledMask.area())
                .isBetween(
                        DiscFixture.createMask(0).area() - 2 * circumference,
                        DiscFixture.createMask(0).area());
        assertThat(DiscFixture.countDifferences(filledMask, DiscFixture.createMask(0)))
                .isEqualTo(DiscFixture.createMask(0).area() - filledMask.area());
    }

    @Test
    void escapeCancelsStrokeAndOtherKeysAreIgnoredDuringStroke() {
        moveMouseTo(20, 20);
        getMouse().pressNoWait(MouseButton.PRIMARY);
        moveMouseTo(60, 20);
        pressKeys(KeyCode.D);
        assertThat(getStrokes().get(40, 20)).isEqualTo(OBJECT);

        pressKeys(KeyCode.ESCAPE);
        moveMouseTo(60, 60);
        getMouse().releaseNoWait(MouseButton.PRIMARY);
        waitUntilIdle();

        assertThat(getStrokes().isBlank()).isTrue();
        assertThat(getOpenImageName()).isEqualTo("0.png");
        assertThat(controllers.model().undoNameProperty().getValue()).isEmpty();
    }

    @Test
    void trimapFromMaskHasUnknownBandAndClearRemovesIt() {
        drag(55, 60, 85, 60);
        drag(MouseButton.SECONDARY, 10, 10, 150, 10);
        pressKeys(KeyCode.SHORTCUT, KeyCode.T);
        TextField widthField = (TextField) findNode("#width");
        for (String invalidWidth : new String[] {"1", "wide"}) {
            runOnFxThread(() -> widthField.setText(invalidWidth));
            assertThat(runOnFxThread(findNode("#confirm")::isDisabled)).isTrue();
        }
        runOnFxThread(() -> widthField.setText("16"));
        fireButton("#confirm");

        assertThat(getStrokes().get(70, 45)).isEqualTo(OBJECT);
        assertThat(getStrokes().get(140, 100)).isEqualTo(BACKGROUND);
        assertThat(IntStream.range(70, 160)
                        .filter(x -> getStrokes().get(x, 60) == UNKNOWN)
                        .count())
                .isBetween(16L, 18L);

        runOnFxThread(() -> mainWindow.getStage().requestFocus());
        waitUntil(mainWindow.getStage()::isFocused);
        pressKeys(KeyCode.SHORTCUT, KeyCode.BACK_SPACE);
        assertThat(getStrokes().isBlank()).isTrue();
    }
}
