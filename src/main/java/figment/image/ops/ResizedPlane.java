package figment.image.ops;

import figment.image.Mask;
import figment.image.Plane;
import figment.image.Size;
import figment.image.Trimap;
import figment.job.Job;

/** A lazily resized view of a plane, with bilinear or nearest-neighbor interpolation. */
public final class ResizedPlane implements Plane {
    private final Plane source;
    private final Size size;
    private final boolean bilinear;

    private ResizedPlane(Plane source, Size size, boolean bilinear) {
        this.source = source;
        this.size = size;
        this.bilinear = bilinear;
    }

    public static Plane resizeBilinear(Plane plane, Size size) {
        return plane.size().equals(size) ? plane : new ResizedPlane(plane, size, true);
    }

    /** Resizes a mask by thresholding its bilinear interpolation, which keeps an enlarged boundary smooth. */
    public static Mask resizeMask(Mask mask, Size size) {
        return mask.size().equals(size)
                ? mask
                : Mask.where(resizeBilinear(mask, size)).materialize(Job.serial());
    }

    /** Resizes a trimap by nearest-neighbor interpolation. */
    public static Trimap resizeTrimap(Trimap trimap, Size size) {
        return trimap.size().equals(size) ? trimap : Trimap.of(new ResizedPlane(trimap, size, false));
    }

    @Override
    public Size size() {
        return size;
    }

    @Override
    public void read(int x, int y, int step, int count, byte[] destination, int offset) {
        if (count == 0) return;
        Size sourceSize = source.size();
        double row = toSourceCoordinate(y, size.height(), sourceSize.height());
        int first = (int) toSourceCoordinate(x, size.width(), sourceSize.width());
        int last = (int) Math.ceil(toSourceCoordinate(x + (count - 1) * step, size.width(), sourceSize.width()));
        byte[] upper = new byte[last - first + 2];
        byte[] lower = new byte[upper.length];
        source.read(first, (int) row, 1, upper.length - 1, upper, 0);
        source.read(first, (int) Math.ceil(row), 1, lower.length - 1, lower, 0);
        double fractionY = row - (int) row;
        for (int i = 0; i < count; i++) {
            double column = toSourceCoordinate(x + i * step, size.width(), sourceSize.width()) - first;
            double upperValue = interpolateRow(upper, column);
            destination[offset + i] =
                    (byte) (int) (upperValue + fractionY * (interpolateRow(lower, column) - upperValue) + 0.5);
        }
    }

    /** Maps a target pixel center to a source coordinate, which is rounded for nearest-neighbor interpolation. */
    private double toSourceCoordinate(int pixel, int length, int sourceLength) {
        double position = Math.clamp((pixel + 0.5) * sourceLength / length - 0.5, 0, sourceLength - 1);
        return bilinear ? position : Math.round(position);
    }

    private static double interpolateRow(byte[] row, double column) {
        int left = row[(int) column] & 0xFF;
        return left + (column - (int) column) * ((row[(int) column + 1] & 0xFF) - left);
    }
}
