package figment.studio.view.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.testfx.util.WaitForAsyncUtils.waitForAsyncFx;

import java.util.concurrent.TimeoutException;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;

class LayoutBoundaryTest {
    private static final long TIMEOUT_MILLIS = 120_000;

    @Test
    void propagatesHeightChangeMadeDuringParentLayout() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        Region content = new Region();
        content.setPrefHeight(10);
        Region sibling = new Region();
        StackPane root = new StackPane(new VBox(new LayoutBoundary(content), sibling));
        Runnable forceLayout = () -> {
            root.requestLayout();
            root.layout();
        };
        root.resize(100, 100);
        waitForAsyncFx(TIMEOUT_MILLIS, forceLayout);
        waitForAsyncFx(TIMEOUT_MILLIS, forceLayout);

        waitForAsyncFx(TIMEOUT_MILLIS, () -> content.setPrefHeight(30));
        waitForAsyncFx(TIMEOUT_MILLIS, forceLayout);
        waitForAsyncFx(TIMEOUT_MILLIS, root::layout);

        assertThat(sibling.getLayoutY()).isEqualTo(30);
    }
}
