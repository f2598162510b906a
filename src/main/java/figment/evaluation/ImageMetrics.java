package figment.evaluation;

import figment.image.Agreement;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The metrics of a model on one image.
 *
 * @param agreement the agreement between the ground truth and the prediction before any click
 * @param iouByClicks the IoU after each simulated click
 * @param confidence the model's estimate of the IoU, if its method provides one
 */
public record ImageMetrics(
        String imageName, Agreement agreement, List<Double> iouByClicks, OptionalDouble confidence) {}
