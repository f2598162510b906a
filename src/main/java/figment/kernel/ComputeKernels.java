package figment.kernel;

/**
 * The performance-critical numeric loops. All implementations give bit-identical results: SIMD lanes span outputs, each
 * sum has a fixed order, and fused multiply-add is not used.
 */
public interface ComputeKernels {
    /** The Vector API implementation if its module is available; otherwise the scalar one, with one logged warning. */
    @SuppressWarnings(
            "ClassInitializationDeadlock") // Only this initializer starts that of the package-private subclass.
    ComputeKernels PREFERRED = VectorModule.load() ? new VectorKernel() : createScalar();

    /** The maximum number of labels of an MRF node, and the stride of every array that is indexed by label. */
    int MAX_LABELS = 16;

    static ComputeKernels createScalar() {
        return new ScalarKernel();
    }

    /** Returns a display name, such as "512-bit vectors". */
    String getName();

    /** Overwrites {@code product} with {@code left × right}. */
    void multiply(Matrix left, Matrix right, Matrix product);

    /** Writes {@code max(convolution, min)} for the pixels [{@code from}, {@code to}); a {@code min} of 0 is a ReLU. */
    void convolve(Convolution convolution, float[] source, float min, float[] destination, int from, int to);

    /**
     * Overwrites the convolution's tap weights with their gradients: the dot product, over {@code count}
     * pixels, of each tap of {@code source} with each plane of {@code outputGradients}.
     */
    void correlate(Convolution convolution, float[] source, float[] outputGradients, int count);

    /** Returns the column maxima of {@code matrix} after {@code bias[row]} is added to each row. */
    ColumnMaxima findColumnMaxima(Matrix matrix, float[] bias);

    /**
     * Writes {@code exp(max(scale * x, minExponent))} for the indices [{@code start}, {@code end}). The range's length
     * must be a multiple of {@link #MAX_LABELS}, and {@code minExponent} at least -80.
     */
    void exp(float[] source, float scale, float minExponent, float[] destination, int start, int end);

    /**
     * Sets {@code destination[middle + i]} to {@code (source[before + i] + 2 * source[middle + i] + source[after + i])
     * / 4} for each {@code i < count}.
     */
    void smooth(float[] source, int before, int middle, int after, float[] destination, int count);

    /** Writes {@code scale * x + offset}, rounded and clamped to [1, 127], for {@code count} values. */
    void quantize(
            float[] source, int start, float scale, float offset, byte[] destination, int destinationStart, int count);

    /**
     * Writes the leaf index in one tree for consecutive pixels, starting at {@code features[origin]}. The length of
     * {@code leafIndices} must be a multiple of {@link LogitAccumulator#BLOCK_SIZE}.
     */
    void computeLeafIndices(ObliviousTrees trees, int tree, byte[] features, int origin, byte[] leafIndices);

    /** Adds {@code leafValues[start + leafIndices[i]]} to sum {@code from + i}. {@code from} must be block-aligned. */
    void addLeafValues(byte[] leafValues, int start, byte[] leafIndices, LogitAccumulator sums, int from);

    /**
     * Adds the leaf values of all trees to the sums [{@code from}, {@code to}), for the pixels starting at
     * {@code features[origin]}.
     */
    default void evaluateTrees(
            ObliviousTrees trees, byte[] features, int origin, LogitAccumulator sums, int from, int to) {
        byte[] leafIndices = new byte[to - from];
        for (int tree = 0; tree < trees.treeCount(); tree++) {
            computeLeafIndices(trees, tree, features, origin, leafIndices);
            addLeafValues(trees.leafValues(), tree * ObliviousTrees.LEAF_COUNT, leafIndices, sums, from);
        }
    }

    /**
     * Writes the sum of squared differences for every pair of labels of two nodes. Both arrays hold {@link #MAX_LABELS}
     * floats per sample; sample {@code s} of {@code first} is compared with sample {@code s + shift} of {@code second}.
     */
    void computeSquaredDistances(
            float[] first, int labelCount, float[] second, int[] samples, int shift, float[] table);

    /**
     * Computes outgoing log messages of one node, each normalized to a maximum of 0 before damping.
     *
     * @param incoming all links into the node
     * @param replyLinks the incoming links whose reverse messages are computed
     * @param source the current messages
     * @param destination receives the updated messages; may be {@code source}
     * @param scratch a buffer of {@code 3 * MAX_LABELS} floats
     * @return the largest change of a log message
     */
    float passMessages(
            MessagePassingData data,
            int node,
            int[] incoming,
            int[] replyLinks,
            float[] source,
            float[] destination,
            float[] scratch);
}
