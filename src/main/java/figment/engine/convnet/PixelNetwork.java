package figment.engine.convnet;

import boofcv.struct.image.GrayF32;
import figment.engine.serialization.CorruptModelException;
import figment.engine.serialization.ModelArchive;
import figment.image.BoundingBox;
import figment.image.Size;
import figment.job.Job;
import figment.kernel.Convolution;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A trained U-Net with its input normalization. It predicts the foreground logit of every pixel. Immutable. */
public final class PixelNetwork {
    /** The side of the region that one forward pass predicts, which bounds memory for an image of any size. */
    private static final int MAX_TILE_SIDE = 336;

    /** The context around a tile, in pixels. It is about as much as a training patch has. */
    private static final int TILE_MARGIN = 24;

    private static final int MAX_CHANNEL_COUNT = 4096;
    private static final int MAX_LEVEL_COUNT = 6;
    private static final int MAX_WIDTH = 128;

    private final UNet network;
    private final List<ChannelStatistics> statistics;

    PixelNetwork(UNet network, List<ChannelStatistics> statistics) {
        this.network = network;
        this.statistics = statistics;
    }

    public int getChannelCount() {
        return statistics.size();
    }

    public LogitPlane predictLogits(ChannelSource source, Job job) {
        return predictLogits(source.size(), source::read, ChannelStatistics.estimate(source), job);
    }

    public LogitPlane predictLogits(LabeledImage image, Job job) {
        Function<BoundingBox, List<GrayF32>> reader = region -> image.channels().stream()
                .map(channel -> channel.subimage(region.x(), region.y(), region.right(), region.bottom()))
                .toList();
        return predictLogits(image.size(), reader, image.statistics(), job);
    }

    private LogitPlane predictLogits(
            Size size, Function<BoundingBox, List<GrayF32>> reader, List<ChannelStatistics> imageStatistics, Job job) {
        List<InputTransform> transforms = InputTransform.listFor(statistics, imageStatistics);
        int columnCount = Math.ceilDiv(size.width(), MAX_TILE_SIDE),
                rowCount = Math.ceilDiv(size.height(), MAX_TILE_SIDE);
        // Tiles start on the coarsest level's grid, so that neighboring tiles pool the same pixels.
        int tileWidth = roundUp(Math.ceilDiv(size.width(), columnCount)),
                tileHeight = roundUp(Math.ceilDiv(size.height(), rowCount));
        byte[] logits = new byte[size.area()];
        job.forEach(columnCount * rowCount, index -> {
            BoundingBox tile = new BoundingBox(
                            index % columnCount * tileWidth, index / columnCount * tileHeight, tileWidth, tileHeight)
                    .intersection(size.bounds());
            if (tile.isEmpty()) return;
            BoundingBox padded =
                    tile.expand(roundUp(TILE_MARGIN)).intersection(size.bounds().expand(network.getSizeMultiple()));
            Activations activations = new Activations(network, roundUp(padded.width()), roundUp(padded.height()));
            BoundingBox region = padded.intersection(size.bounds());
            writeInput(
                    reader.apply(region),
                    transforms,
                    activations.getInput(),
                    region.x() - padded.x(),
                    region.y() - padded.y());
            activations.forward(network, job);
            Tensor output = activations.getOutput();
            for (int y = tile.y(); y < tile.bottom(); y++) {
                int row = output.getIndex(0, -padded.x(), y - padded.y());
                for (int x = tile.x(); x < tile.right(); x++)
                    logits[y * size.width() + x] = LogitPlane.encode(output.data[row + x]);
            }
        });
        return new LogitPlane(size, logits);
    }

    private int roundUp(int length) {
        return Math.ceilDiv(length, network.getSizeMultiple()) * network.getSizeMultiple();
    }

    private static void writeInput(
            List<GrayF32> channels, List<InputTransform> transforms, Tensor input, int left, int top) {
        for (int i = 0; i < transforms.size(); i++) {
            InputTransform transform = transforms.get(i);
            GrayF32 channel = channels.get(transform.channel());
            for (int y = 0; y < channel.height; y++) {
                int sourceRow = channel.getIndex(0, y), row = input.getIndex(i, left, top + y);
                for (int x = 0; x < channel.width; x++)
                    input.data[row + x] = transform.apply(channel.data[sourceRow + x]);
            }
        }
    }

    public void save(ModelArchive archive, String name) {
        archive.put(name + ".channels", statistics.size());
        archive.put(name + ".levels", network.getLevelCount());
        archive.put(name + ".widths", network.getWidths());
        FloatBuffer values = FloatBuffer.allocate(2 * statistics.size());
        statistics.forEach(channel -> values.put(channel.mean()).put(channel.deviation()));
        archive.put(name + ".statistics", values.array());
        for (int i = 0; i < network.layers().size(); i++)
            archive.put(name + ".layer" + i, network.layers().get(i).weights());
    }

    public static PixelNetwork load(ModelArchive archive, String name) {
        int channelCount = archive.getInt(name + ".channels", 1, MAX_CHANNEL_COUNT);
        int[] widths =
                archive.getInts(name + ".widths", archive.getInt(name + ".levels", 1, MAX_LEVEL_COUNT), 1, MAX_WIDTH);
        if (Arrays.stream(widths).anyMatch(width -> width % Convolution.OUTPUT_BLOCK != 0))
            throw new CorruptModelException(
                    name + ".widths must be multiples of 4, but are " + Arrays.toString(widths));
        UNet network = UNet.createZero(InputTransform.INPUTS_PER_CHANNEL * channelCount, widths);
        for (int i = 0; i < network.layers().size(); i++) {
            float[] weights = network.layers().get(i).weights();
            System.arraycopy(archive.getFloats(name + ".layer" + i, weights.length), 0, weights, 0, weights.length);
        }
        float[] values = archive.getFloats(name + ".statistics", 2L * channelCount);
        return new PixelNetwork(
                network,
                IntStream.range(0, channelCount)
                        .mapToObj(i -> new ChannelStatistics(values[2 * i], values[2 * i + 1]))
                        .toList());
    }
}
