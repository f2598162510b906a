package figment.format.codec;

import java.util.Arrays;
import java.util.List;

/** A display range: the sample values that map linearly to 0 and 255. */
record SampleRange(double black, double white) {
    private static final int MAX_PROBE_COUNT = 1 << 16;

    /** A prime above any pixel count, so that its multiples visit distinct pixels without aliasing with the rows. */
    private static final long PROBE_STEP = 2_654_435_761L;

    private static final double CLIPPED_FRACTION = 0.001;

    /** The standard deviation of Gaussian noise, divided by the median absolute difference of two samples. */
    private static final double SIGMA_PER_MEDIAN_DIFFERENCE = 1.048;

    /** Gaussian noise alone spans 6.2 standard deviations between the clipped percentiles. */
    private static final double MIN_SIGNAL_SPAN_IN_SIGMAS = 8;

    private static final double MIN_SPAN_IN_SIGMAS = 32;
    private static final double MIN_INTEGER_SPAN = 32;
    private static final double MAX_16_BIT_SAMPLE = 65_535;

    static SampleRange ofFullScale(SampleBand band) {
        return new SampleRange(0, band.getFullScale());
    }

    /** Returns the range of the smallest bit depth that holds every sample, so that no value is clipped. */
    static SampleRange fitBitDepth(List<SampleBand> bands) {
        double max = bands.stream().mapToDouble(SampleBand::findMaxSample).max().orElseThrow();
        return new SampleRange(0, max <= 1 ? 1 : getBitDepthMax(max));
    }

    /**
     * Returns a range between the 0.1 and 99.9 percentiles, so that hot and dead pixels do not affect it. Samples that
     * span half of a bit depth get its whole range, so that an image looks the same in 8, 12 or 16 bits. A range is
     * never so narrow that it amplifies noise.
     */
    static SampleRange fitPercentiles(List<SampleBand> bands) {
        int area = bands.getFirst().size().area();
        double[] samples = new double[Math.min(area, MAX_PROBE_COUNT / Math.min(bands.size(), 3)) * bands.size()];
        double[] differences = new double[samples.length];
        int count = 0;
        for (int i = 0; i < samples.length; i++) {
            SampleBand band = bands.get(i % bands.size());
            int pixelIndex = (int) (i / bands.size() * PROBE_STEP % area);
            samples[count] = band.getSample(pixelIndex);
            differences[count] = Math.abs(samples[count] - band.getSample((pixelIndex + 1) % area));
            if (Double.isFinite(differences[count])) count++;
        }
        if (count == 0) return new SampleRange(0, 1);
        Arrays.sort(samples, 0, count);
        Arrays.sort(differences, 0, count);
        int clippedCount = Math.min((int) Math.ceil(count * CLIPPED_FRACTION), (count - 1) / 4);
        return fitSpan(
                samples[clippedCount],
                samples[count - 1 - clippedCount],
                SIGMA_PER_MEDIAN_DIFFERENCE * differences[count / 2],
                bands.getFirst().isFloatingPoint());
    }

    private static SampleRange fitSpan(double low, double high, double noiseSigma, boolean isFloatingPoint) {
        boolean isNormalized = isFloatingPoint && high <= 1;
        double span = high - low;
        double bitDepthMax = isNormalized ? 1 : getBitDepthMax(high);
        if (low >= 0 && span >= bitDepthMax / 2 && span >= MIN_SIGNAL_SPAN_IN_SIGMAS * noiseSigma)
            return new SampleRange(0, bitDepthMax);
        boolean isQuantized = !isNormalized && low == Math.rint(low) && high == Math.rint(high);
        double minSpan =
                Math.max(MIN_SPAN_IN_SIGMAS * noiseSigma, isQuantized ? MIN_INTEGER_SPAN : Math.ulp((float) high));
        double padding = Math.max(0, minSpan - span);
        // A featureless image keeps its brightness: a dim one is padded above, and a nearly saturated one below.
        double nominalMax = isNormalized ? 1 : MAX_16_BIT_SAMPLE;
        double brightness = low < 0 || high > nominalMax ? 0 : low / nominalMax;
        double white = high + padding * (1 - brightness);
        double black = low - padding * brightness;
        return low >= 0 && high <= nominalMax && white - black > nominalMax
                ? new SampleRange(0, nominalMax)
                : new SampleRange(black, white);
    }

    /** Returns the maximum of the smallest bit depth, of at least 8, that holds {@code sample}. */
    private static double getBitDepthMax(double sample) {
        return Math.scalb(2.0, Math.getExponent(Math.max(255, Math.ceil(sample)))) - 1;
    }

    SampleRange invert() {
        return new SampleRange(white, black);
    }

    /** Returns the display level in [0, 255]. NaN maps to 0. */
    int toLevel(double sample) {
        return Math.clamp(Math.round(255 * (sample - black) / (white - black)), 0, 255);
    }
}
