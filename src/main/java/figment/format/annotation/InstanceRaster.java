package figment.format.annotation;

import figment.format.FileException;
import figment.format.ImageFile;
import figment.format.codec.Orientation;
import figment.image.BoundingBox;
import figment.image.Mask;
import figment.image.Plane;
import figment.image.Size;
import figment.image.SpanRegion;
import figment.image.ops.ResizedPlane;
import figment.job.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * The result of every annotation reader: an instance id per pixel, and a class per instance. The binary mask consists
 * of the instances whose class is selected. Later painting overwrites earlier painting.
 */
public final class InstanceRaster {
    /** The id of pixels that belong to no instance. */
    public static final int BACKGROUND_ID = 0;

    /** The id of pixels that the source excludes from training and evaluation. They are background in the mask. */
    public static final int IGNORE_ID = 1;

    /** The class name of instances in a source that names no classes. */
    public static final String UNNAMED_CLASS = "";

    /** Maximum absolute log ratio of the mask's and the image's aspect ratios, in addition to rounding error. */
    private static final double ASPECT_TOLERANCE = 0.02;

    private final Size size;

    /** The bytes of the ids, least significant first. Planes are added on demand, so most rasters have only one. */
    private byte[][] idPlanes;

    private final List<String> classNamesById = new ArrayList<>(List.of(UNNAMED_CLASS, UNNAMED_CLASS));
    private final Map<Object, Integer> idsByKey = new HashMap<>();
    private final BitSet selectedIds = new BitSet();
    private int paintId = BACKGROUND_ID;
    private boolean isPainted;
    private boolean isUnchecked;
    private boolean isKnownUpright;

    public InstanceRaster(Size size) {
        this.size = size;
        idPlanes = new byte[][] {new byte[size.area()]};
    }

    public Size size() {
        return size;
    }

    /** Returns the id at a row-major pixel index. Instance ids follow {@link #IGNORE_ID} in order of creation. */
    public int getInstanceId(int pixelIndex) {
        int id = 0;
        for (int i = 0; i < idPlanes.length; i++) id |= (idPlanes[i][pixelIndex] & 0xFF) << (Byte.SIZE * i);
        return id;
    }

    public String getClassName(int instanceId) {
        return classNamesById.get(instanceId);
    }

    /** Returns whether the source marks the mask as one that no user has checked, as Figment's exports do. */
    public boolean isUnchecked() {
        return isUnchecked;
    }

    public void markUnchecked() {
        isUnchecked = true;
    }

    /** Returns whether the source's tool is known to apply the image's EXIF orientation. */
    public boolean isKnownUpright() {
        return isKnownUpright;
    }

    public void markUpright() {
        isKnownUpright = true;
    }

    /**
     * Assigns subsequently painted pixels to an instance.
     *
     * @param key identifies the instance: an equal key continues an earlier instance, and keeps its class
     * @param isSelected whether the instance is part of the binary mask
     */
    public void beginInstance(Object key, String className, boolean isSelected) {
        paintId = idsByKey.computeIfAbsent(key, _ -> addInstance(className, isSelected));
    }

    private int addInstance(String className, boolean isSelected) {
        int id = classNamesById.size();
        classNamesById.add(className);
        selectedIds.set(id, isSelected);
        if (id == 1L << (Byte.SIZE * idPlanes.length)) {
            idPlanes = Arrays.copyOf(idPlanes, idPlanes.length + 1);
            idPlanes[idPlanes.length - 1] = new byte[size.area()];
        }
        return id;
    }

    /** Assigns subsequently painted pixels to the ignore label. */
    public void beginIgnoredRegion() {
        paintId = IGNORE_ID;
    }

    /** Assigns subsequently painted pixels to the background. */
    void beginErasing() {
        paintId = BACKGROUND_ID;
    }

    /** Returns whether any pixel has been painted. */
    boolean isPainted() {
        return isPainted;
    }

    void paint(int x, int y) {
        isPainted = true;
        for (int i = 0; i < idPlanes.length; i++)
            idPlanes[i][y * size.width() + x] = (byte) (paintId >> (Byte.SIZE * i));
    }

    /** Paints the row-major pixel indices in [{@code from}, {@code to}). */
    public void paintRun(int from, int to) {
        isPainted |= to > from;
        for (int i = 0; i < idPlanes.length; i++)
            Arrays.fill(idPlanes[i], from, to, (byte) (paintId >> (Byte.SIZE * i)));
    }

    /** Paints the pixels of {@code box} whose row-major index in the box passes {@code isSet}. */
    void paintCrop(BoundingBox box, IntPredicate isSet) {
        BoundingBox visibleBounds = box.intersection(size.bounds());
        for (int y = visibleBounds.y(); y < visibleBounds.bottom(); y++) {
            for (int x = visibleBounds.x(); x < visibleBounds.right(); x++) {
                if (isSet.test((y - box.y()) * box.width() + x - box.x())) paint(x, y);
            }
        }
    }

    void paint(SpanRegion region) {
        BoundingBox bounds = region.bounds().intersection(size.bounds());
        for (int y = bounds.y(); y < bounds.bottom(); y++) {
            int[] spans = region.getSpans(y);
            for (int i = 0; i < spans.length; i += 2) {
                int rowOffset = y * size.width();
                int from = Math.clamp(spans[i], 0, size.width());
                paintRun(rowOffset + from, rowOffset + Math.clamp(spans[i + 1], from, size.width()));
            }
        }
    }

    /** Returns whether two selected instances are 8-adjacent, and so merge in the binary mask. */
    public boolean hasTouchingInstances() {
        if (selectedIds.cardinality() < 2) return false;
        int width = size.width();
        for (int index = 0; index < size.area(); index++) {
            int id = getInstanceId(index);
            if (!selectedIds.get(id)) continue;
            boolean hasLeftNeighbor = index % width > 0;
            boolean hasRightNeighbor = index % width < width - 1;
            if ((hasRightNeighbor && isOtherSelectedInstance(id, index + 1))
                    || isOtherSelectedInstance(id, index + width)
                    || (hasLeftNeighbor && isOtherSelectedInstance(id, index + width - 1))
                    || (hasRightNeighbor && isOtherSelectedInstance(id, index + width + 1))) return true;
        }
        return false;
    }

    private boolean isOtherSelectedInstance(int id, int pixelIndex) {
        if (pixelIndex >= size.area()) return false;
        int otherId = getInstanceId(pixelIndex);
        return otherId != id && selectedIds.get(otherId);
    }

    /**
     * Returns the orientation that aligns this raster with the upright image, or throws if the aspect ratios differ.
     * Tools that ignore EXIF annotate an image in its stored orientation.
     */
    public Orientation resolveOrientation(ImageFile.Header header, Path file) {
        Orientation exifOrientation = header.orientation();
        boolean isStoredSize = !size.equals(header.size())
                && exifOrientation.transformSize(size).equals(header.size());
        if (!isStoredSize && hasSameAspectRatio(size, header.size())) return Orientation.UPRIGHT;
        if (hasSameAspectRatio(exifOrientation.transformSize(size), header.size())) return exifOrientation;
        throw new FileException(
                file, "is " + size + ", which does not match the aspect ratio of its " + header.size() + " image");
    }

    /** Returns the selected instances as a binary mask, transformed by {@code orientation} and then resized. */
    public Mask toMask(Orientation orientation, Size imageSize) {
        byte[] values = new byte[size.area()];
        for (int i = 0; i < values.length; i++) if (selectedIds.get(getInstanceId(i))) values[i] = (byte) 255;
        Plane upright = Plane.of(orientation.transformSize(size), orientation.toUpright(values, size));
        return ResizedPlane.resizeMask(Mask.where(upright).materialize(Job.serial()), imageSize);
    }

    private static boolean hasSameAspectRatio(Size maskSize, Size imageSize) {
        double scaleX = (double) maskSize.width() / imageSize.width();
        double scaleY = (double) maskSize.height() / imageSize.height();
        double roundingTolerance = 1.0
                / Math.min(
                        Math.min(maskSize.width(), maskSize.height()), Math.min(imageSize.width(), imageSize.height()));
        return Math.abs(Math.log(scaleX / scaleY)) <= ASPECT_TOLERANCE + roundingTolerance;
    }
}
