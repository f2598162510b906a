package figment.studio.view.control;

import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;

/** Runs a callback on the JavaFX thread at a fixed interval while playback is active. */
public final class PlaybackTimer {
    private PlaybackTimer() {}

    public static void runWhilePlaying(ObservableValue<Boolean> playing, Duration interval, Runnable onTick) {
        Timeline timeline = new Timeline(new KeyFrame(interval, _ -> onTick.run()));
        timeline.setCycleCount(Animation.INDEFINITE);
        playing.subscribe(isPlaying -> {
            if (isPlaying) timeline.playFromStart();
            else timeline.stop();
        });
    }
}
