package figment.format.annotation;

import figment.format.NamedFile;
import figment.image.Size;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * The annotation of one image, from a file or from one record of a file, rasterized on demand. Equality is by identity,
 * so that duplicates stay distinct during pairing.
 */
public final class Annotation {
    private final NamedFile source;
    private final Function<Size, InstanceRaster> rasterizer;
    private final boolean dependsOnImageFrame;

    /**
     * @param source the containing file, with the name that a mask file of the image would have
     * @param rasterizer rasterizes the annotation; its argument is the image size, used if the annotation declares none
     */
    public Annotation(NamedFile source, Function<Size, InstanceRaster> rasterizer) {
        this(source, rasterizer, false);
    }

    public Annotation(NamedFile source, Function<Size, InstanceRaster> rasterizer, boolean dependsOnImageFrame) {
        this.dependsOnImageFrame = dependsOnImageFrame;
        this.source = source;
        this.rasterizer = rasterizer;
    }

    /** Returns {@code file} named as the mask of {@code imageName}, which may contain Windows path separators. */
    static NamedFile createSourceName(String imageName, Path file) {
        return new NamedFile(imageName.replace('\\', '/') + ".png", file);
    }

    public NamedFile source() {
        return source;
    }

    /** Returns whether it has pixel coordinates, but nothing that shows whether they are of the upright image. */
    public boolean dependsOnImageFrame() {
        return dependsOnImageFrame;
    }

    public InstanceRaster rasterize(Size imageSize) {
        return rasterizer.apply(imageSize);
    }
}
