package figment.kernel;

import static figment.kernel.ComputeKernels.MAX_LABELS;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Calls the kernels on synthetic data, so that the JIT compiles them while the program reads its input. Sizes vary
 * between calls, because a branch missing from the profile would cause deoptimization and recompilation.
 */
public final class KernelWarmUp {
    private static final int CALL_COUNT = 100;
    private static final int BUFFER_LENGTH = 2048;

    private final ComputeKernels kernel = ComputeKernels.PREFERRED;
    private final SplittableRandom random = new SplittableRandom(1);
    private final float[] source = new float[BUFFER_LENGTH];
    private final float[] destination = new float[BUFFER_LENGTH];
    private final byte[] quantized = new byte[BUFFER_LENGTH];

    private KernelWarmUp() {
        for (int i = 0; i < BUFFER_LENGTH; i++) source[i] = random.nextFloat() - 0.5f;
    }

    /** Takes about one second in a new JVM, so call it on a background thread. */
    public static void run() {
        KernelWarmUp warmUp = new KernelWarmUp();
        for (Runnable call : List.<Runnable>of(
                warmUp::callImageKernels,
                warmUp::callMatrixKernels,
                warmUp::callTreeKernels,
                warmUp::callMessageKernels)) {
            for (int repetition = 0; repetition < CALL_COUNT; repetition++) call.run();
        }
    }

    private void callImageKernels() {
        kernel.smooth(source, 0, 1, 2, destination, random.nextInt(400));
        kernel.quantize(source, 0, 90, 20, quantized, 0, random.nextInt(BUFFER_LENGTH));
    }

    private void callMatrixKernels() {
        kernel.findColumnMaxima(new Matrix(32, 24).multiply(new Matrix(24, random.nextInt(1, 100))), source);
    }

    private void callTreeKernels() {
        ObliviousTrees trees = new ObliviousTrees(
                new int[4 * 2 * ObliviousTrees.DEPTH],
                new byte[4 * ObliviousTrees.DEPTH],
                new byte[4 * ObliviousTrees.LEAF_COUNT]);
        kernel.evaluateTrees(
                trees,
                quantized,
                0,
                new LogitAccumulator(BUFFER_LENGTH),
                0,
                LogitAccumulator.BLOCK_SIZE * random.nextInt(1, 24));
    }

    private void callMessageKernels() {
        kernel.exp(source, 1, -30, destination, 0, BUFFER_LENGTH / 4);
        kernel.computeSquaredDistances(
                source, random.nextInt(1, 9), source, IntStream.range(0, 20).toArray(), 1, destination);
        int[] starts =
                IntStream.rangeClosed(0, 16).map(link -> link * 6 * MAX_LABELS).toArray();
        int[] links =
                IntStream.range(0, random.nextInt(3, 9)).map(edge -> 2 * edge).toArray();
        float[] tables = new float[BUFFER_LENGTH];
        kernel.exp(source, 1, -30, tables, 0, BUFFER_LENGTH);
        MessagePassingData data = new MessagePassingData(source, tables, starts, false, 0.25f);
        for (int repetition = 0; repetition < 4; repetition++)
            kernel.passMessages(data, 0, links, links, source, destination, new float[3 * MAX_LABELS]);
    }
}
