package figment.kernel;

/** A row-major float matrix, zero-padded to whole blocks so that the kernels need no remainder loops. */
public final class Matrix {
    static final int ROW_BLOCK = 4;
    static final int COLUMN_BLOCK = 32;

    private final int rows;
    private final int columns;
    private final int stride;
    private final float[] values;

    public Matrix(int rows, int columns) {
        this.rows = rows;
        this.columns = columns;
        this.stride = Math.ceilDiv(columns, COLUMN_BLOCK) * COLUMN_BLOCK;
        this.values = new float[Math.ceilDiv(rows, ROW_BLOCK) * ROW_BLOCK * stride];
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    /** Returns the distance between consecutive rows in {@link #values}. */
    public int stride() {
        return stride;
    }

    public float[] values() {
        return values;
    }

    public float get(int row, int column) {
        return values[row * stride + column];
    }

    public void set(int row, int column, float value) {
        values[row * stride + column] = value;
    }

    public void setRow(int row, float[] source) {
        System.arraycopy(source, 0, values, row * stride, columns);
    }

    public void setColumn(int column, float[] source) {
        for (int row = 0; row < rows; row++) values[row * stride + column] = source[row];
    }

    public float[] getColumn(int column) {
        float[] copy = new float[rows];
        for (int row = 0; row < rows; row++) copy[row] = values[row * stride + column];
        return copy;
    }

    public Matrix multiply(Matrix right) {
        Matrix product = new Matrix(rows, right.columns);
        ComputeKernels.PREFERRED.multiply(this, right, product);
        return product;
    }
}
