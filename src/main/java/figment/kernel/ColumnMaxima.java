package figment.kernel;

/** The maximum of each matrix column, and the first row that attains it. Both arrays may include padding columns. */
public record ColumnMaxima(float[] values, int[] rows) {}
