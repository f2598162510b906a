package figment.engine.convnet;

import boofcv.struct.image.GrayF32;
import figment.image.Size;
import java.awt.geom.AffineTransform;

/** The source pixels and bilinear weights of a square patch under an affine transform, shared by all channels. */
final class BilinearWarp {
    private static final int OUTSIDE = -1;

    private final int side;
    private final int sourceWidth;
    private final int[] sourceIndices;
    private final float[] fractionsX;
    private final float[] fractionsY;

    BilinearWarp(AffineTransform toSource, Size sourceSize, int side) {
        this.side = side;
        sourceWidth = sourceSize.width();
        sourceIndices = new int[side * side];
        fractionsX = new float[side * side];
        fractionsY = new float[side * side];
        for (int y = 0, i = 0; y < side; y++) {
            for (int x = 0; x < side; x++, i++) {
                float u = (float) (toSource.getScaleX() * x + toSource.getShearX() * y + toSource.getTranslateX());
                float v = (float) (toSource.getShearY() * x + toSource.getScaleY() * y + toSource.getTranslateY());
                boolean isInside = u >= 0 && v >= 0 && u <= sourceWidth - 1 && v <= sourceSize.height() - 1;
                sourceIndices[i] = isInside ? ((int) v) * sourceWidth + (int) u : OUTSIDE;
                fractionsX[i] = u - (int) u;
                fractionsY[i] = v - (int) v;
            }
        }
    }

    /** Returns the patch's values in row-major order. */
    float[] interpolate(GrayF32 source) {
        float[] values = new float[sourceIndices.length], data = source.data;
        for (int i = 0; i < values.length; i++) {
            int upper = sourceIndices[i];
            if (upper == OUTSIDE) continue;
            int right = fractionsX[i] > 0 ? 1 : 0, lower = fractionsY[i] > 0 ? upper + sourceWidth : upper;
            float upperValue = data[upper] + fractionsX[i] * (data[upper + right] - data[upper]);
            float lowerValue = data[lower] + fractionsX[i] * (data[lower + right] - data[lower]);
            values[i] = upperValue + fractionsY[i] * (lowerValue - upperValue);
        }
        return values;
    }

    /** Writes the transformed {@code values} to a channel of {@code tensor}, and 0 for pixels outside the source. */
    void write(float[] values, InputTransform transform, Tensor tensor, int channel) {
        for (int y = 0, i = 0; y < side; y++) {
            for (int x = 0, row = tensor.getIndex(channel, 0, y); x < side; x++, i++)
                tensor.data[row + x] = sourceIndices[i] == OUTSIDE ? 0 : transform.apply(values[i]);
        }
    }
}
