package figment.engine.boosting;

import boofcv.struct.image.GrayF32;
import figment.kernel.ComputeKernels;
import figment.kernel.LogitAccumulator;
import java.util.Arrays;
import java.util.List;

/**
 * The feature channels of one image, quantized to bytes in [1, 127]. They share one padded array, so that a channel
 * index and a pixel offset reduce to one array offset. The padding and all of channel 0 are zero.
 */
public final class QuantizedFeatureStack {

    private final int width;
    private final int height;
    private final int margin;
    private final int channelCount;
    private final byte[] data;

    /**
     * Creates a stack with only channel 0.
     *
     * @param margin padding in pixels, which is the maximum offset that a feature may read
     */
    public QuantizedFeatureStack(int width, int height, int margin) {
        this(width, height, margin, 1, new byte[0]);
    }

    private QuantizedFeatureStack(int width, int height, int margin, int channelCount, byte[] existingData) {
        this.width = width;
        this.height = height;
        this.margin = margin;
        this.channelCount = channelCount;
        data = Arrays.copyOf(existingData, getOffset(channelCount, margin, 0) + origin() + LogitAccumulator.BLOCK_SIZE);
    }

    /** Returns a copy of this stack with {@code channels} appended. */
    public QuantizedFeatureStack withChannels(List<Channel> channels) {
        QuantizedFeatureStack extended =
                new QuantizedFeatureStack(width, height, margin, channelCount + channels.size(), data);
        for (int i = 0; i < channels.size(); i++) extended.quantizeChannel(channelCount + i, channels.get(i));
        return extended;
    }

    private void quantizeChannel(int channelIndex, Channel channel) {
        float scale = 126 / (channel.high - channel.low);
        for (int y = 0; y < height; y++) {
            int rowOffset = origin() + getOffset(channelIndex, 0, y);
            ComputeKernels.PREFERRED.quantize(
                    channel.map.data, y * width, scale, 1 - channel.low * scale, data, rowOffset, width);
        }
    }

    public int channelCount() {
        return channelCount;
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    int margin() {
        return margin;
    }

    byte[] data() {
        return data;
    }

    /** Returns the array index of pixel (0, 0) in channel 0. */
    int origin() {
        return margin * stride() + margin;
    }

    /** Returns the row stride. Consecutive rows share their padding, as do consecutive channels. */
    int stride() {
        return width + margin;
    }

    /** Returns the array offset of a pixel relative to {@link #origin}. */
    int getOffset(int channelIndex, int x, int y) {
        return (channelIndex * (height + margin) + y) * stride() + x;
    }

    /** A feature map and its quantization range; values outside [{@code low}, {@code high}] are clamped. */
    public record Channel(GrayF32 map, float low, float high) {
        public static Channel ofUnitRange(GrayF32 map) {
            return new Channel(map, 0, 1);
        }

        public static Channel ofSignedRange(GrayF32 map, float limit) {
            return new Channel(map, -limit, limit);
        }
    }
}
