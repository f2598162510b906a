package figment.image.ops;

import boofcv.struct.image.GrayF32;
import figment.image.Plane;
import figment.image.Size;

/** A lazy bilinear upsampling of a float image to {@code size}, with values in [0, 1] mapped to [0, 255]. */
public record UpsampledPlane(GrayF32 map, Size size) implements Plane {
    @Override
    public void read(int x, int y, int step, int count, byte[] destination, int offset) {
        float row = FloatImageOps.toSourceCoordinate(y, size.height(), map.height);
        int upper = map.getIndex(0, (int) row);
        int lower = map.getIndex(0, Math.min((int) row + 1, map.height - 1));
        float fractionY = row - (int) row;
        float scale = (float) map.width / size.width();
        float[] data = map.data;
        int cachedColumn = -1;
        float left = 0;
        float slope = 0;
        for (int i = 0; i < count; i++) {
            float column = (x + i * step + 0.5f) * scale - 0.5f;
            if (column < 0) column = 0;
            if ((int) column != cachedColumn) {
                cachedColumn = (int) column;
                int nextColumn = Math.min(cachedColumn + 1, map.width - 1);
                left = 255
                        * (data[upper + cachedColumn]
                                + fractionY * (data[lower + cachedColumn] - data[upper + cachedColumn]));
                slope = 255
                                * (data[upper + nextColumn]
                                        + fractionY * (data[lower + nextColumn] - data[upper + nextColumn]))
                        - left;
            }
            destination[offset + i] = (byte) Math.clamp((int) (left + (column - cachedColumn) * slope + 0.5f), 0, 255);
        }
    }
}
