package figment.studio.view.control;

import atlantafx.base.theme.Styles;
import java.util.function.IntConsumer;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A slider over playback steps. It calls {@code onSeek} for user input only, not for {@link #setPosition}. */
public final class PlaybackSlider extends Slider {
    private boolean updatingProgrammatically;

    public PlaybackSlider(IntConsumer onSeek) {
        getStyleClass().add(Styles.SMALL);
        setBlockIncrement(1);
        HBox.setHgrow(this, Priority.ALWAYS);
        valueProperty().subscribe((_, value) -> {
            if (!updatingProgrammatically) onSeek.accept((int) Math.round(value.doubleValue()));
        });
    }

    public void setPosition(int step, int lastStep) {
        updatingProgrammatically = true;
        setMax(lastStep);
        if (!isValueChanging()) setValue(step);
        updatingProgrammatically = false;
    }
}
