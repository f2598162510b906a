package figment.kernel;

/**
 * A pairwise MRF in the flat layout of {@link ComputeKernels#passMessages}. Each node and each message occupies
 * {@link ComputeKernels#MAX_LABELS} floats. Links {@code 2e} and {@code 2e + 1} are the two directions of edge
 * {@code e}.
 *
 * @param logUnaries log unary potentials by node, padded with large negative values
 * @param tables pairwise potentials by link, with one row per source label; padding columns repeat the first column
 * @param tableStarts the start index of each link's table, followed by the end index
 * @param maxProduct true for max-product, false for sum-product
 * @param damping weight of the previous log message in an update
 */
public record MessagePassingData(
        float[] logUnaries, float[] tables, int[] tableStarts, boolean maxProduct, float damping) {}
