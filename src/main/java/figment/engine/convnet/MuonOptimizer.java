package figment.engine.convnet;

import figment.kernel.Matrix;

/**
 * The Muon optimizer (Jordan et al. 2024) for one layer: Nesterov momentum, whose matrix is orthogonalized by
 * Newton-Schulz iterations before each step. It needs no normalization layers, and converges in few steps.
 */
final class MuonOptimizer {
    private static final float MOMENTUM = 0.9f;
    private static final int ITERATION_COUNT = 5;

    /** The odd quintic that moves singular values in (0, 1] toward 1. */
    private static final float LINEAR = 3.4445f, CUBIC = -4.775f, QUINTIC = 2.0315f;

    private final ConvLayer layer;
    private final float[] momentum;
    private final Matrix direction;
    private final Matrix transposedDirection;

    MuonOptimizer(ConvLayer layer) {
        this.layer = layer;
        momentum = new float[layer.weights().length];
        direction = new Matrix(layer.outputCount(), layer.getRowLength());
        transposedDirection = new Matrix(layer.getRowLength(), layer.outputCount());
    }

    /** Updates the layer's weights in place. {@code weightDecay} is relative to the learning rate. */
    void step(float[] gradient, float learningRate, float weightDecay) {
        int columnCount = layer.getRowLength();
        for (int row = 0, i = 0; row < layer.outputCount(); row++) {
            for (int column = 0; column < columnCount; column++, i++) {
                momentum[i] = MOMENTUM * momentum[i] + gradient[i];
                float value = gradient[i] + MOMENTUM * momentum[i];
                // Flushing tiny values keeps the momentum of inactive units from becoming subnormal, which is slow.
                if (Math.abs(value) < 1e-12f) momentum[i] = value = 0;
                direction.set(row, column, value);
                transposedDirection.set(column, row, value);
            }
        }
        Matrix update =
                computeOrthogonalizer(direction.multiply(transposedDirection)).multiply(direction);
        float[] weights = layer.weights();
        for (int row = 0, i = 0; row < layer.outputCount(); row++) {
            for (int column = 0; column < columnCount; column++, i++)
                weights[i] -= learningRate * (update.get(row, column) + weightDecay * weights[i]);
        }
    }

    /** Returns Q such that QX has nearly orthonormal rows, given the Gram matrix XXᵀ, which it overwrites. */
    private static Matrix computeOrthogonalizer(Matrix gramMatrix) {
        int size = gramMatrix.rows();
        float trace = 1e-12f;
        for (int i = 0; i < size; i++) trace += gramMatrix.get(i, i);
        Matrix gram = gramMatrix, product = new Matrix(size, size);
        for (int i = 0; i < gram.values().length; i++) gram.values()[i] /= trace;
        for (int i = 0; i < size; i++) product.set(i, i, 1 / (float) Math.sqrt(trace));
        for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
            Matrix polynomial = gram.multiply(gram);
            float[] values = polynomial.values(), gramValues = gram.values();
            for (int i = 0; i < values.length; i++) values[i] = QUINTIC * values[i] + CUBIC * gramValues[i];
            for (int i = 0; i < size; i++) polynomial.set(i, i, polynomial.get(i, i) + LINEAR);
            product = product.multiply(polynomial);
            gram = polynomial.multiply(gram).multiply(polynomial);
        }
        return product;
    }
}
