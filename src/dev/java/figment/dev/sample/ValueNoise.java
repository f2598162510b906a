package figment.dev.sample;

/** Fractal value noise in [0, 1]. The lowest octave has a period of about one unit. */
record ValueNoise(long seed) {
    private static final int OCTAVE_COUNT = 4;

    double sample(double x, double y) {
        double sum = 0;
        for (int octave = 0; octave < OCTAVE_COUNT; octave++) {
            int frequency = 1 << octave;
            sum += (interpolate(x * frequency + 17.3 * octave, y * frequency) - 0.5) / frequency;
        }
        return 0.5 + sum / 1.875;
    }

    private double interpolate(double x, double y) {
        int column = (int) Math.floor(x);
        int row = (int) Math.floor(y);
        double weightX = smoothstep(x - column);
        double upper = hashPixel(column, row) * (1 - weightX) + hashPixel(column + 1, row) * weightX;
        double lower = hashPixel(column, row + 1) * (1 - weightX) + hashPixel(column + 1, row + 1) * weightX;
        return upper + smoothstep(y - row) * (lower - upper);
    }

    private static double smoothstep(double t) {
        return t * t * (3 - 2 * t);
    }

    /** Returns white noise in [0, 1), using the SplitMix64 constants. */
    double hashPixel(int x, int y) {
        long hash = seed + 0x9E3779B97F4A7C15L * (((long) x << 32) + y);
        hash = (hash ^ (hash >>> 30)) * 0xBF58476D1CE4E5B9L;
        hash = (hash ^ (hash >>> 27)) * 0x94D049BB133111EBL;
        return (hash >>> 11) * 0x1.0p-53;
    }
}
