package figment.format.annotation;

import figment.format.FileException;
import figment.format.ImageFile;
import figment.format.NamedFile;
import figment.format.annotation.AnnotatedShape.Kind;
import figment.image.Size;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The parsed annotation of one image, before class selection.
 *
 * @param source see {@link Annotation#source}
 * @param width the width that the file declares, or 0 together with {@code height} if it declares no size
 * @param isUpright whether the tool that wrote the file is known to apply EXIF orientation
 */
record ImageShapes(
        NamedFile source, int width, int height, List<AnnotatedShape> shapes, boolean isUnchecked, boolean isUpright) {

    /** Returns whether {@code state} is a mask state with which Figment's exports mark an unchecked mask. */
    static boolean isUncheckedState(String state) {
        return List.of("proposed", "edited", "bulk").contains(state);
    }

    /** See {@link Annotation#dependsOnImageFrame}. */
    boolean dependsOnImageFrame() {
        return width == 0 && height == 0 && !isUpright && !shapes.isEmpty();
    }

    /** @param toStoredName maps a shape's class name to the raster's */
    InstanceRaster rasterize(Size imageSize, Predicate<String> isSelectedClass, UnaryOperator<String> toStoredName) {
        boolean hasDeclaredSize = width != 0 || height != 0;
        InstanceRaster raster =
                new InstanceRaster(hasDeclaredSize ? ImageFile.validateSize(source.file(), width, height) : imageSize);
        if (isUnchecked) raster.markUnchecked();
        if (isUpright) raster.markUpright();
        Predicate<AnnotatedShape> isSelected = shape -> isSelectedClass.test(shape.className());
        Comparator<AnnotatedShape> paintOrder = Comparator.comparingInt(AnnotatedShape::layer)
                .thenComparing(shape -> !shape.isInstance() || isSelected.test(shape));
        try {
            for (AnnotatedShape shape : shapes.stream().sorted(paintOrder).toList()) {
                if (shape.kind() == Kind.MISSING_AREA && !isSelected.test(shape)) continue;
                if (shape.isInstance()) {
                    raster.beginInstance(
                            shape.instanceKey(), toStoredName.apply(shape.className()), isSelected.test(shape));
                } else if (shape.kind() == Kind.IGNORED_AREA) raster.beginIgnoredRegion();
                else raster.beginErasing();
                shape.painter().accept(raster);
            }
            requireArea(shapes.stream().filter(isSelected).toList(), raster);
        } catch (IllegalArgumentException e) {
            throw new FileException(source.file(), "for " + source.stem() + ", " + e.getMessage(), e);
        }
        return raster;
    }

    /** Rejects an annotation that shows objects and would nevertheless give an empty mask. */
    private static void requireArea(List<AnnotatedShape> selectedShapes, InstanceRaster raster) {
        if (selectedShapes.stream().anyMatch(AnnotatedShape::isInstance)) {
            if (raster.isPainted()) return;
            throw new IllegalArgumentException("the shapes cover no pixel of the " + raster.size()
                    + " image; their coordinates may be in another unit or belong to another image");
        }
        if (selectedShapes.stream().anyMatch(shape -> shape.kind() == Kind.MARKER))
            throw new IllegalArgumentException("the objects are only points or lines, which have no area");
    }
}
