package figment.engine.convnet;

import boofcv.struct.image.GrayF32;
import figment.image.BoundingBox;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The mean and standard deviation of one channel, over an image or a training set. */
public record ChannelStatistics(float mean, float deviation) {
    private static final int MAX_SAMPLED_ROWS = 48;

    /** The fraction of values at each end that is clipped, so that hot pixels have no effect. */
    private static final double CLIPPED_FRACTION = 0.001;

    /** Estimates each channel's winsorized statistics from evenly spaced rows. */
    public static List<ChannelStatistics> estimate(ChannelSource source) {
        int width = source.size().width(), height = source.size().height();
        int rowCount = Math.min(height, MAX_SAMPLED_ROWS);
        List<List<GrayF32>> rows = IntStream.range(0, rowCount)
                .mapToObj(i -> source.read(new BoundingBox(0, (int) ((i + 0.5) * height / rowCount), width, 1)))
                .toList();
        List<ChannelStatistics> statistics = new ArrayList<>();
        for (int channel = 0; channel < rows.getFirst().size(); channel++) {
            FloatBuffer values = FloatBuffer.allocate(rowCount * width);
            for (List<GrayF32> row : rows) values.put(row.get(channel).data);
            statistics.add(winsorize(values.array()));
        }
        return statistics;
    }

    private static ChannelStatistics winsorize(float[] values) {
        Arrays.sort(values);
        int clippedCount = (int) (CLIPPED_FRACTION * values.length);
        float min = values[clippedCount], max = values[values.length - 1 - clippedCount];
        double mean = 0, variance = 0;
        for (float value : values) mean += (double) Math.clamp(value, min, max) / values.length;
        for (float value : values) {
            double offset = Math.clamp(value, min, max) - mean;
            variance += offset * offset / values.length;
        }
        return new ChannelStatistics((float) mean, (float) Math.sqrt(variance));
    }

    /** Pools the statistics of equally weighted images. A constant channel gets a deviation of 1. */
    static ChannelStatistics pool(List<ChannelStatistics> images) {
        double mean = 0, variance = 0;
        for (ChannelStatistics image : images) mean += (double) image.mean / images.size();
        for (ChannelStatistics image : images) {
            double offset = image.mean - mean;
            variance += (offset * offset + (double) image.deviation * image.deviation) / images.size();
        }
        float deviation = (float) Math.sqrt(variance);
        return new ChannelStatistics((float) mean, deviation > 0 ? deviation : 1);
    }
}
