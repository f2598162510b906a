package figment.dev.benchmark;

import java.util.function.DoubleSupplier;

/**
 * The reference time that a row is divided by.
 *
 * @param milliseconds evaluated just before and just after the row
 * @param percentile the percentile of the row's runs that is compared
 * @param target the maximum ratio, or NaN for none
 */
record Baseline(String name, DoubleSupplier milliseconds, int percentile, double target) {
    static final Baseline NONE = of("", new Timing(Double.NaN));

    static Baseline of(String name, Timing timing) {
        return new Baseline(name, timing::computeMedian, 50, Double.NaN);
    }

    Baseline withMaxRatio(double ratio) {
        return new Baseline(name, milliseconds, percentile, ratio);
    }

    Baseline atPercentile(int rank) {
        return new Baseline(name + ", by the " + rank + "th percentile", milliseconds, rank, target);
    }
}
