package figment.image;

import boofcv.struct.image.GrayF32;
import figment.job.Job;
import java.util.concurrent.atomic.LongAdder;

/**
 * A binary mask at full image resolution: 255 for foreground and 0 for background. Immutable.
 *
 * <p>A mask may be evaluated lazily. {@link #materialize} evaluates and stores every pixel. On a lazy mask, each method
 * that needs all pixels, including {@link #equals}, makes a pass over the whole image.
 */
public final class Mask implements Plane {
    private final Plane plane;

    private Mask(Plane plane) {
        this.plane = plane;
    }

    /** Returns a mask with no foreground. */
    public static Mask empty(Size size) {
        return new Mask(TiledPlane.createFilled(size, 0));
    }

    /** Returns a mask with no background. */
    public static Mask full(Size size) {
        return new Mask(TiledPlane.createFilled(size, 255));
    }

    /** Returns a lazy view that is foreground where {@code probability} is 128 or more. */
    public static Mask where(Plane probability) {
        return new Mask(new Plane() {
            @Override
            public Size size() {
                return probability.size();
            }

            @Override
            public void read(int x, int y, int step, int count, byte[] destination, int offset) {
                probability.read(x, y, step, count, destination, offset);
                for (int i = offset; i < offset + count; i++) destination[i] = (byte) (destination[i] >> 7);
            }
        });
    }

    /** Returns an equal mask that is stored as tiles and holds no reference to its source. */
    public Mask materialize(Job job) {
        return new Mask(TiledPlane.of(plane, job));
    }

    /** Returns the pixels as tiles, evaluating them on the calling thread if the mask is lazy. */
    public TiledPlane toTiledPlane() {
        return TiledPlane.of(plane, Job.serial());
    }

    @Override
    public Size size() {
        return plane.size();
    }

    @Override
    public void read(int x, int y, int step, int count, byte[] destination, int offset) {
        plane.read(x, y, step, count, destination, offset);
    }

    /** Returns whether pixel (x, y) is foreground. */
    public boolean isObject(int x, int y) {
        return plane.get(x, y) != 0;
    }

    /** Returns the number of foreground pixels. */
    public long area() {
        LongAdder area = new LongAdder();
        toTiledPlane().forEachRun((_, _, width, height, value) -> area.add(value == 0 ? 0 : width * (long) height));
        return area.sum();
    }

    /** Resizes the mask by area: returns the foreground fraction of each pixel at {@code targetSize}. */
    public GrayF32 computeCoverage(Size targetSize) {
        return AreaDownsampler.computeCoverage(toTiledPlane(), value -> value != 0, targetSize);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Mask that && toTiledPlane().equals(that.toTiledPlane());
    }

    @Override
    public int hashCode() {
        return size().hashCode();
    }
}
