package figment.image;

import boofcv.struct.image.GrayF32;
import figment.job.Job;
import java.util.function.UnaryOperator;

/** The user's scribbles on one image, at full resolution: each pixel holds the value of a {@link Label}. Immutable. */
public record Trimap(TiledPlane tiles) implements Plane {
    /** Returns a trimap in which every pixel is {@link Label#UNKNOWN}. */
    public static Trimap blank(Size size) {
        return new Trimap(TiledPlane.createFilled(size, Label.UNKNOWN.value()));
    }

    /** Copies a plane that contains only {@link Label} values. */
    public static Trimap of(Plane labels) {
        return new Trimap(TiledPlane.of(labels, Job.serial()));
    }

    @Override
    public Size size() {
        return tiles.size();
    }

    @Override
    public void read(int x, int y, int step, int count, byte[] destination, int offset) {
        tiles.read(x, y, step, count, destination, offset);
    }

    @Override
    public int get(int x, int y) {
        return tiles.get(x, y);
    }

    /** Throws {@link IllegalArgumentException} unless this trimap's size is {@code imageSize}. */
    public void requireSize(Size imageSize) {
        if (!size().equals(imageSize))
            throw new IllegalArgumentException(
                    "trimap size must equal the image size " + imageSize + ", but is " + size());
    }

    /** Returns whether every pixel is {@link Label#UNKNOWN}. */
    public boolean isBlank() {
        return equals(blank(size()));
    }

    /** Returns a copy in which every pixel in {@code region} has {@code label}. */
    public Trimap painted(SpanRegion region, Label label) {
        return relabel(region, _ -> label);
    }

    /** Returns a copy in which {@code mapping} is applied to every label in {@code region}. */
    public Trimap relabel(SpanRegion region, UnaryOperator<Label> mapping) {
        byte[] table = new byte[256];
        for (Label label : Label.values())
            table[label.value()] = (byte) mapping.apply(label).value();
        return new Trimap(tiles.applyLookupTable(region, table));
    }

    /** Returns a copy in which the labels that contradict {@code mask} are reset to unknown. */
    public Trimap retainConsistentWith(Mask mask) {
        return isBlank()
                ? this
                : of(new Plane() {
                    @Override
                    public Size size() {
                        return mask.size();
                    }

                    @Override
                    public void read(int x, int y, int step, int count, byte[] destination, int offset) {
                        byte[] maskRow = new byte[count];
                        mask.read(x, y, step, count, maskRow, 0);
                        tiles.read(x, y, step, count, destination, offset);
                        for (int i = 0; i < count; i++) {
                            if (maskRow[i] != destination[offset + i] >> 7)
                                destination[offset + i] = (byte) Label.UNKNOWN.value();
                        }
                    }
                });
    }

    /** Returns a lazy mask of the pixels that are labeled {@link Label#OBJECT}. */
    public Mask getForeground() {
        return Mask.where(overlayOn(Mask.empty(size())));
    }

    /** Returns the fraction of each pixel at {@code targetSize} that is labeled {@link Label#OBJECT}. */
    public GrayF32 computeForegroundCoverage(Size targetSize) {
        return AreaDownsampler.computeCoverage(tiles, value -> value > Label.UNKNOWN.value(), targetSize);
    }

    /**
     * Returns the fraction of each pixel at {@code targetSize} that is labeled {@link Label#BACKGROUND} or
     * {@link Label#OUTSIDE}.
     */
    public GrayF32 computeBackgroundCoverage(Size targetSize) {
        return AreaDownsampler.computeCoverage(tiles, value -> value < Label.UNKNOWN.value(), targetSize);
    }

    /** Returns the fraction of each pixel at {@code targetSize} that is labeled {@link Label#OUTSIDE}. */
    public GrayF32 computeOutsideCoverage(Size targetSize) {
        return AreaDownsampler.computeCoverage(tiles, value -> value == Label.OUTSIDE.value(), targetSize);
    }

    /** Returns a lazy view of a probability or alpha plane in which every labeled pixel is forced to 0 or 255. */
    public Plane overlayOn(Plane plane) {
        return new Plane() {
            @Override
            public Size size() {
                return plane.size();
            }

            @Override
            public void read(int x, int y, int step, int count, byte[] destination, int offset) {
                byte[] labels = new byte[count];
                tiles.read(x, y, step, count, labels, 0);
                plane.read(x, y, step, count, destination, offset);
                for (int i = 0; i < count; i++) {
                    if (labels[i] != (byte) Label.UNKNOWN.value()) destination[offset + i] = (byte) (labels[i] >> 7);
                }
            }
        };
    }
}
