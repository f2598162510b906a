package figment.dev.benchmark;

import static figment.kernel.ComputeKernels.MAX_LABELS;

import figment.kernel.ComputeKernels;
import figment.kernel.LogitAccumulator;
import figment.kernel.Matrix;
import figment.kernel.MessagePassingData;
import figment.kernel.ObliviousTrees;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;

/**
 * Measures each kernel's single-core throughput at this process's vector width, against its scalar form and the
 * hardware limits.
 */
final class KernelSection implements Benchmark.Section {
    private static final int SIDE = 192;
    private static final int PIXELS = SIDE * SIDE;

    private final Random random = new Random(1);

    /**
     * One kernel call over a fixed number of items.
     *
     * @param operations minimum operations per item; four byte operations count as one
     * @param bytes minimum bytes read and written per item
     */
    private record Workload(
            String name, int itemCount, double operations, double bytes, Consumer<ComputeKernels> call) {}

    @Override
    public void run(BenchmarkContext context) {
        // The first use of the kernels loads the Vector API module.
        String name = ComputeKernels.PREFERRED.getName();
        int bits = FloatVector.SPECIES_PREFERRED.vectorBitSize();
        double target = bits >= 512 ? 4 : 1;
        HardwareLimits limits = HardwareLimits.measure();
        MarkdownTable.printHeader(
                name + ", items per nanosecond",
                "Scalar",
                "Vector",
                "Speed-up (target " + (int) target + ")",
                MarkdownTable.format("Limit (%.0f operations or %.0f bytes)", limits.operations(), limits.bytes()),
                "Fraction of limit");
        ComputeKernels scalarKernel = ComputeKernels.createScalar();
        for (Workload workload : createWorkloads()) {
            double scalar =
                    workload.itemCount / HardwareLimits.measureMinNanoseconds(() -> workload.call.accept(scalarKernel));
            double vector = workload.itemCount
                    / HardwareLimits.measureMinNanoseconds(() -> workload.call.accept(ComputeKernels.PREFERRED));
            double arithmetic = limits.operations() / workload.operations, memory = limits.bytes() / workload.bytes;
            double limit = Math.min(arithmetic, memory);
            MarkdownTable.printRow(
                    workload.name,
                    MarkdownTable.formatNumber(scalar),
                    MarkdownTable.formatNumber(vector),
                    MarkdownTable.boldIf(MarkdownTable.formatNumber(vector / scalar), vector < target * scalar),
                    MarkdownTable.formatNumber(limit) + (arithmetic < memory ? ", arithmetic" : ", memory"),
                    MarkdownTable.format("%.0f %%", 100 * vector / limit));
        }
    }

    private List<Workload> createWorkloads() {
        Matrix left = createRandomMatrix(16), right = createRandomMatrix(SIDE), product = createRandomMatrix(16);
        // A constant width would let the JIT compiler vectorize scalar loops that it cannot in real use.
        int width = right.stride();
        float[] source = createRandomFloats(PIXELS), destination = new float[PIXELS];
        byte[] levels = new byte[PIXELS];
        int[] samples = IntStream.range(0, 44).toArray();
        return List.of(
                new Workload(
                        "`multiply`, products", left.rows() * PIXELS, 2, 0.3, k -> k.multiply(left, right, product)),
                new Workload("`findColumnMaxima`, values", PIXELS, 4, 4, k -> k.findColumnMaxima(right, source)),
                new Workload("`exp`, values", PIXELS, 19, 8, k -> k.exp(source, 5, -30, destination, 0, PIXELS)),
                new Workload("`smooth`, values", PIXELS - 2 * SIDE, 4, 8, k -> {
                    for (int offset = SIDE; offset < PIXELS - SIDE; offset += SIDE)
                        k.smooth(source, offset - width, offset, offset + width, destination, width);
                }),
                new Workload("`quantize`, values", PIXELS, 6, 5, k -> {
                    for (int offset = 0; offset < PIXELS; offset += SIDE)
                        k.quantize(source, offset, 90, 20, levels, offset, width);
                }),
                createTreeWorkload(),
                new Workload(
                        "`computeSquaredDistances`, differences",
                        32 * samples.length * MAX_LABELS * MAX_LABELS,
                        3,
                        0.5,
                        k -> {
                            for (int edge = 0; edge < 32; edge++)
                                k.computeSquaredDistances(source, MAX_LABELS, source, samples, edge, destination);
                        }),
                createMessageWorkload());
    }

    private Workload createTreeWorkload() {
        int count = 20, pixels = 2048;
        byte[] features = createRandomBytes(8 * PIXELS, 0, 128);
        ObliviousTrees trees = new ObliviousTrees(
                random.ints(2L * count * ObliviousTrees.DEPTH, 0, features.length - pixels)
                        .toArray(),
                createRandomBytes(count * ObliviousTrees.DEPTH, -60, 60),
                createRandomBytes(count * ObliviousTrees.LEAF_COUNT, -128, 128));
        LogitAccumulator accumulator = new LogitAccumulator(pixels);
        return new Workload(
                "`evaluateTrees`, pixels by trees",
                count * pixels,
                ObliviousTrees.DEPTH + 1,
                2 * ObliviousTrees.DEPTH,
                k -> k.evaluateTrees(trees, features, 0, accumulator, 0, pixels));
    }

    /** Nodes of degree four, with a separate pairwise table for each edge. */
    private Workload createMessageWorkload() {
        int nodes = 32, links = 8 * nodes, table = MAX_LABELS * MAX_LABELS;
        int[] starts = IntStream.rangeClosed(0, links).map(link -> link * table).toArray();
        MessagePassingData messageData = new MessagePassingData(
                createRandomFloats(nodes * MAX_LABELS), createRandomFloats(links * table), starts, false, 0.25f);
        float[] source = createRandomFloats(links * MAX_LABELS),
                destination = source.clone(),
                scratch = new float[3 * MAX_LABELS];
        int[][] incoming = IntStream.range(0, nodes)
                .mapToObj(node -> new int[] {8 * node + 1, 8 * node + 3, 8 * node + 5, 8 * node + 7})
                .toArray(int[][]::new);
        return new Workload("`passMessages`, entries of tables", 4 * nodes * table, 5, 4.5, k -> {
            for (int node = 0; node < nodes; node++)
                k.passMessages(messageData, node, incoming[node], incoming[node], source, destination, scratch);
        });
    }

    private Matrix createRandomMatrix(int rows) {
        Matrix matrix = new Matrix(rows, SIDE);
        for (int row = 0; row < rows; row++) matrix.setRow(row, createRandomFloats(SIDE));
        return matrix;
    }

    private float[] createRandomFloats(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) values[i] = random.nextFloat();
        return values;
    }

    private byte[] createRandomBytes(int count, int min, int bound) {
        byte[] values = new byte[count];
        for (int i = 0; i < count; i++) values[i] = (byte) random.nextInt(min, bound);
        return values;
    }
}
