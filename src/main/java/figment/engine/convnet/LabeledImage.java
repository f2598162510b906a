package figment.engine.convnet;

import boofcv.struct.image.GrayF32;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import java.util.List;

/**
 * A training image for the network, or a crop of one. A pixel whose two coverages are 0 is unlabeled, and does not enter
 * the loss.
 *
 * @param statistics per channel, over the whole image
 * @param foreground the fraction of each pixel that is labeled foreground
 * @param background the fraction of each pixel that is labeled background
 */
public record LabeledImage(
        List<GrayF32> channels, List<ChannelStatistics> statistics, GrayF32 foreground, GrayF32 background) {
    public double countLabeledPixels() {
        return (double) FloatImageOps.sum(foreground) + FloatImageOps.sum(background);
    }

    /** Whether every pixel is labeled, up to rounding. */
    public boolean isCompletelyLabeled() {
        return countLabeledPixels() > 0.999 * foreground.data.length;
    }

    public Size size() {
        return new Size(foreground.width, foreground.height);
    }
}
