package figment.engine.standard.dense;

import boofcv.alg.misc.ImageStatistics;
import boofcv.struct.image.GrayF32;
import figment.engine.convnet.ChannelStatistics;
import figment.engine.convnet.LabeledImage;
import figment.engine.convnet.PixelNetwork;
import figment.image.Photo;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;

/** Detects a class that the network cannot segment without chroma, despite gray augmentation. */
final class ColorDependence {
    private static final int MAX_PROBED_IMAGES = 2;

    /** The ratio of the IoU without chroma to the IoU with it, below which gray images are refused. */
    private static final double MIN_GRAY_IOU_RATIO = 0.7;

    private ColorDependence() {}

    /**
     * Returns whether {@code network} fails on gray copies of {@code images}, which are completely labeled and have a
     * lightness and two chroma channels. It is false if one of them is gray, since the user then has such images.
     */
    static boolean requiresColor(PixelNetwork network, List<LabeledImage> images, Job job) {
        if (images.stream().anyMatch(ColorDependence::lacksChroma)) return false;
        double colorIou = 0, grayIou = 0;
        for (LabeledImage image : images.stream()
                .filter(candidate -> ImageStatistics.max(candidate.foreground()) > 0)
                .limit(MAX_PROBED_IMAGES)
                .toList()) {
            colorIou += DecisionRule.DEFAULT.computeIou(network.predictLogits(image, job), image);
            grayIou += DecisionRule.DEFAULT.computeIou(network.predictLogits(removeChroma(image), job), image);
        }
        return grayIou < MIN_GRAY_IOU_RATIO * colorIou;
    }

    static boolean isGray(Photo image) {
        return Arrays.stream(image.pixels()).allMatch(rgb -> (rgb & 0xFFFFFF) == 0x010101 * (rgb & 0xFF));
    }

    private static boolean lacksChroma(LabeledImage image) {
        return image.channels().stream().skip(1).allMatch(channel -> ImageStatistics.maxAbs(channel) == 0);
    }

    private static LabeledImage removeChroma(LabeledImage image) {
        GrayF32 zeros = image.foreground().createSameShape();
        ChannelStatistics zeroStatistics = new ChannelStatistics(0, 0);
        return new LabeledImage(
                List.of(image.channels().getFirst(), zeros, zeros),
                List.of(image.statistics().getFirst(), zeroStatistics, zeroStatistics),
                image.foreground(),
                image.background());
    }
}
