package figment.engine.standard.dense;

import figment.engine.IncompatibleImageException;
import figment.engine.convnet.ChannelSource;
import figment.engine.convnet.LabeledImage;
import figment.engine.convnet.PixelNetwork;
import figment.engine.serialization.ModelArchive;
import figment.engine.training.DatasetStatistics;
import figment.image.Photo;
import figment.image.Samples;
import figment.image.Size;
import figment.job.Job;
import java.util.List;

/**
 * How images are presented to the network.
 *
 * @param maxPixelCount the area to which a larger image is downsampled
 * @param storedChannelCount the number of stored channels that the network reads, or 0 if it reads display colors
 * @param requiresColor whether gray images are refused
 */
record NetworkInput(int maxPixelCount, int storedChannelCount, boolean requiresColor) {
    /** The thickness in pixels above which more resolution only shrinks the network's field of view. */
    private static final double TARGET_THICKNESS = 16;

    private static final int MIN_PIXEL_COUNT = 128 * 96;
    private static final int MAX_PIXEL_COUNT = 25_000_000;
    private static final int COLOR_CHANNEL_COUNT = 3;

    static NetworkInput of(DatasetStatistics statistics) {
        double side = TARGET_THICKNESS / statistics.thickness();
        return new NetworkInput(
                (int) Math.clamp(side * side, MIN_PIXEL_COUNT, MAX_PIXEL_COUNT),
                statistics.storedChannelCount(),
                false);
    }

    /** Returns this input, refusing gray images if {@code network} fails on gray copies of its training images. */
    NetworkInput withColorRequirement(PixelNetwork network, List<LabeledImage> images, Job job) {
        return new NetworkInput(
                maxPixelCount, storedChannelCount, isColor() && ColorDependence.requiresColor(network, images, job));
    }

    boolean isColor() {
        return storedChannelCount == 0;
    }

    int getChannelCount() {
        return isColor() ? COLOR_CHANNEL_COUNT : storedChannelCount;
    }

    /** Returns the image at the network's resolution. Throws {@link IncompatibleImageException} if its channels differ. */
    ChannelSource createSource(Photo image) {
        Size size = image.size().area() <= maxPixelCount
                ? image.size()
                : image.size().withArea(maxPixelCount);
        if (requiresColor && ColorDependence.isGray(image))
            throw new IncompatibleImageException("the model identifies the object by its color, but the image is gray");
        if (isColor()) return new ChannelSource.Colors(image.resize(size));
        int channelCount = image.samples().map(Samples::channelCount).orElse(0);
        if (channelCount != storedChannelCount) {
            throw new IncompatibleImageException("the model reads " + describeChannels(storedChannelCount)
                    + ", but the image has " + describeChannels(channelCount));
        }
        return new ChannelSource.Stored(image.samples().orElseThrow(), size);
    }

    static String describeChannels(int storedChannelCount) {
        if (storedChannelCount == 0) return "8-bit gray or RGB pixels";
        return storedChannelCount + (storedChannelCount == 1 ? " channel" : " channels") + " of raw samples";
    }

    void save(ModelArchive archive) {
        archive.put("network.pixels", maxPixelCount);
        archive.put("network.stored-channels", storedChannelCount);
        archive.put("network.requires-color", requiresColor ? 1 : 0);
    }

    static NetworkInput load(ModelArchive archive) {
        return new NetworkInput(
                archive.getInt("network.pixels", 1, MAX_PIXEL_COUNT),
                archive.getInt("network.stored-channels", 0, Integer.MAX_VALUE),
                archive.getInt("network.requires-color", 0, 1) == 1);
    }
}
