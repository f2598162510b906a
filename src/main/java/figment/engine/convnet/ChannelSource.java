package figment.engine.convnet;

import boofcv.struct.image.GrayF32;
import figment.engine.features.OpponentColorImage;
import figment.image.BoundingBox;
import figment.image.Photo;
import figment.image.Samples;
import figment.image.Size;
import java.util.List;
import java.util.stream.IntStream;

/** An image at the network's resolution, whose regions are converted to float channels on demand. */
public sealed interface ChannelSource {
    Size size();

    /** Returns one map per channel for {@code region}, which must lie inside the image. */
    List<GrayF32> read(BoundingBox region);

    /** Reads lightness and two opponent color channels from display pixels. */
    record Colors(Photo image) implements ChannelSource {
        @Override
        public Size size() {
            return image.size();
        }

        @Override
        public List<GrayF32> read(BoundingBox region) {
            return OpponentColorImage.of(image.crop(region)).channels();
        }
    }

    /** Reads stored samples, box-filtered to a {@code size} that is no larger. Non-finite samples count as 0. */
    record Stored(Samples samples, Size size) implements ChannelSource {
        @Override
        public List<GrayF32> read(BoundingBox region) {
            return IntStream.range(0, samples.channelCount())
                    .mapToObj(channel -> readChannel(channel, region))
                    .toList();
        }

        private GrayF32 readChannel(int channel, BoundingBox region) {
            GrayF32 map = new GrayF32(region.width(), region.height());
            int width = samples.size().width(), height = samples.size().height();
            for (int y = region.y(), i = 0; y < region.bottom(); y++) {
                int top = (int) ((long) y * height / size.height()), bottom = (int) ((y + 1L) * height / size.height());
                for (int x = region.x(); x < region.right(); x++) {
                    int left = (int) ((long) x * width / size.width()), right = (int) ((x + 1L) * width / size.width());
                    map.data[i++] = computeMean(channel, left, top, right, bottom);
                }
            }
            return map;
        }

        private float computeMean(int channel, int left, int top, int right, int bottom) {
            double sum = 0;
            for (int y = top; y < bottom; y++) {
                for (int x = left; x < right; x++) {
                    float value = samples.get(channel, y * samples.size().width() + x);
                    if (Float.isFinite(value)) sum += value;
                }
            }
            return (float) (sum / ((right - left) * (bottom - top)));
        }
    }
}
