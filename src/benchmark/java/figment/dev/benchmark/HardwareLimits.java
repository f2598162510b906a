package figment.dev.benchmark;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * One core's peak throughput per nanosecond at this process's vector width.
 *
 * @param operations unfused float multiplications and additions in registers
 * @param bytes bytes read and written by a copy within the L2 cache, which also holds the kernels' data
 */
record HardwareLimits(double operations, double bytes) {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final int STEP_COUNT = 1000;
    private static final int CHAIN_COUNT = 12;
    private static final int COPIED_BYTES = 1 << 17;
    private static final int MIN_RUN_COUNT = 1000;
    private static final long CONVERGENCE_NANOSECONDS = 150_000_000;

    static HardwareLimits measure() {
        float[] sums = new float[CHAIN_COUNT * FLOATS.length()];
        byte[] source = new byte[COPIED_BYTES], destination = new byte[COPIED_BYTES];
        return new HardwareLimits(
                2.0 * STEP_COUNT * sums.length / measureMinNanoseconds(() -> multiplyAndAdd(sums, 0.5f)),
                2.0
                        * COPIED_BYTES
                        / measureMinNanoseconds(() -> System.arraycopy(source, 0, destination, 0, COPIED_BYTES)));
    }

    /** Returns the minimum run time, once JIT compilation has stopped improving it. */
    static double measureMinNanoseconds(Runnable operation) {
        long best = Long.MAX_VALUE;
        long lastImprovement = 0;
        for (int run = 0;
                run < MIN_RUN_COUNT || Timing.getThreadCpuNanoseconds() - lastImprovement < CONVERGENCE_NANOSECONDS;
                run++) {
            long start = System.nanoTime();
            operation.run();
            long time = System.nanoTime() - start;
            if (time < 0.95 * best) lastImprovement = Timing.getThreadCpuNanoseconds();
            best = Math.min(best, time);
        }
        return best;
    }

    /** Uses enough independent chains to hide instruction latency, and few enough to fit 16 registers. */
    private static void multiplyAndAdd(float[] sums, float factor) {
        int lanes = FLOATS.length();
        FloatVector x = FloatVector.broadcast(FLOATS, factor);
        FloatVector a = x.add(1), b = x.add(2), c = x.add(3), d = x.add(4), e = x.add(5), f = x.add(6);
        FloatVector g = x.add(7), h = x.add(8), i = x.add(9), j = x.add(10), k = x.add(11), l = x.add(12);
        for (int step = 0; step < STEP_COUNT; step++) {
            a = a.mul(x).add(x);
            b = b.mul(x).add(x);
            c = c.mul(x).add(x);
            d = d.mul(x).add(x);
            e = e.mul(x).add(x);
            f = f.mul(x).add(x);
            g = g.mul(x).add(x);
            h = h.mul(x).add(x);
            i = i.mul(x).add(x);
            j = j.mul(x).add(x);
            k = k.mul(x).add(x);
            l = l.mul(x).add(x);
        }
        a.add(b).add(c).add(d).add(e).add(f).intoArray(sums, 0);
        g.add(h).add(i).add(j).add(k).add(l).intoArray(sums, lanes);
    }
}
