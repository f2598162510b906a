package figment.engine.features;

import boofcv.struct.image.GrayF32;

/** The centroid and standard deviation of a weight map along each axis, in pixels from its top-left corner. */
public record SpatialMoments(Axis horizontal, Axis vertical) {
    public static SpatialMoments of(GrayF32 weights) {
        double[] columns = new double[weights.width];
        double[] rows = new double[weights.height];
        for (int y = 0, i = 0; y < rows.length; y++) {
            for (int x = 0; x < columns.length; x++, i++) {
                columns[x] += weights.data[i];
                rows[y] += weights.data[i];
            }
        }
        return new SpatialMoments(Axis.of(columns), Axis.of(rows));
    }

    /** The moments along one axis. {@code standardDeviation} is at least 1. */
    public record Axis(float mean, float standardDeviation) {
        private static Axis of(double[] weights) {
            double total = 1e-9;
            double sum = 0;
            double sumOfSquares = 0;
            for (int i = 0; i < weights.length; i++) {
                total += weights[i];
                sum += weights[i] * (i + 0.5);
                sumOfSquares += weights[i] * (i + 0.5) * (i + 0.5);
            }
            double mean = sum / total;
            return new Axis((float) mean, (float) Math.sqrt(Math.max(1, sumOfSquares / total - mean * mean)));
        }
    }
}
