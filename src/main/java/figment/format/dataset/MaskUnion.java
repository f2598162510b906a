package figment.format.dataset;

import figment.format.FileException;
import figment.format.annotation.Annotation;
import figment.format.annotation.InstanceRaster;
import figment.format.codec.Orientation;
import figment.image.Size;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;

/** Combines the files of one image, each of which holds an instance or a class, into one annotation. */
final class MaskUnion {
    /** Instances may occlude each other, but files that overlap by more than this are versions or slices. */
    private static final double MAX_OVERLAP_FRACTION = 0.5;

    private MaskUnion() {}

    /** @param mayOverlap whether the files are known to be parts, and so not versions, of the annotation */
    static Annotation combine(List<Annotation> parts, boolean mayOverlap) {
        if (parts.size() == 1) return parts.getFirst();
        return new Annotation(
                parts.getFirst().source(),
                imageSize -> rasterize(parts, imageSize, mayOverlap),
                parts.stream().anyMatch(Annotation::dependsOnImageFrame));
    }

    private static InstanceRaster rasterize(List<Annotation> parts, Size imageSize, boolean mayOverlap) {
        Size size = parts.getFirst().rasterize(imageSize).size();
        InstanceRaster union = new InstanceRaster(size);
        BitSet painted = new BitSet(size.area());
        long totalArea = 0;
        long maxArea = 0;
        for (int partIndex = 0; partIndex < parts.size(); partIndex++) {
            InstanceRaster part = parts.get(partIndex).rasterize(imageSize);
            // Tiles of an image are numbered like instances, and may have its aspect ratio.
            if (!part.size().equals(size) || size.area() != imageSize.area())
                throw createException(parts, partIndex, "it is " + part.size() + ", but the image is " + imageSize);
            if (part.isUnchecked()) union.markUnchecked();
            long area = paint(part, partIndex, union, painted);
            totalArea += area;
            maxArea = Math.max(maxArea, area);
        }
        if (!mayOverlap && totalArea - painted.cardinality() > MAX_OVERLAP_FRACTION * (totalArea - maxArea))
            throw createException(parts, 0, "they overlap too much to be separate instances; keep one for each image");
        return union;
    }

    /** Paints the selected instances of {@code part}, and returns their area. */
    private static long paint(InstanceRaster part, int partIndex, InstanceRaster union, BitSet painted) {
        byte[] selected = part.toMask(Orientation.UPRIGHT, part.size()).toGrayU8().data;
        long area = 0;
        for (int index = 0; index < part.size().area(); index++) {
            if (selected[index] == 0) continue;
            int id = part.getInstanceId(index);
            union.beginInstance((long) partIndex << Integer.SIZE | id, part.getClassName(id), true);
            union.paintRun(index, index + 1);
            painted.set(index);
            area++;
        }
        return area;
    }

    private static FileException createException(List<Annotation> parts, int partIndex, String problem) {
        Path file = parts.get(partIndex).source().file();
        return new FileException(file, "is one of " + parts.size() + " masks of one image, and " + problem);
    }
}
