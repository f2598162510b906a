package figment.studio.view.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.testfx.util.WaitForAsyncUtils.waitForAsyncFx;

import java.util.concurrent.TimeoutException;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;

class FixedLayoutTextTest {
    @Test
    void requestsLayoutOnlyWhenLineCountGrows() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        waitForAsyncFx(120_000, () -> {
            FixedLayoutText text = new FixedLayoutText();
            Region sibling = new Region();
            VBox parent = new VBox(text, sibling);
            parent.resize(100, 400);
            while (parent.isNeedsLayout()) parent.layout();
            double lineHeight = sibling.getLayoutY();

            text.setText("12.5 %");
            assertThat(parent.isNeedsLayout()).isFalse();

            text.setText("Far more words than one line of this page can hold");
            parent.layout();
            assertThat(sibling.getLayoutY()).isGreaterThan(1.5 * lineHeight);
            assertThat(text.getBoundsInParent().getMaxY()).isLessThanOrEqualTo(sibling.getLayoutY() + 1);
        });
    }
}
