package figment.format.dataset;

import figment.format.AmbiguousInputException;
import figment.format.Disk;
import figment.format.ImageFile;
import figment.format.ImportOption;
import figment.format.Reading;
import figment.format.annotation.Annotation;
import figment.format.annotation.InstanceRaster;
import figment.format.codec.ImageExtensions;
import figment.format.codec.Orientation;
import figment.image.Mask;
import figment.image.Size;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the masks of a set were drawn on the upright images, or on the stored pixels by a tool that ignores
 * EXIF. A mask's size decides this for an oblong image with a quarter turn. With any other orientation both frames fit,
 * so those masks follow the ones whose size decides. Thread-safe.
 */
public final class MaskOrientationResolver {
    private static final String STORED = "stored";

    private final Reading reading;
    private final Map<Path, Boolean> isUprightByFile = new HashMap<>();
    private boolean hasUprightMask;
    private boolean hasStoredMask;
    private @Nullable Path undecidedFile;

    public MaskOrientationResolver(Reading reading) {
        this.reading = reading;
    }

    /** Rasterizes an annotation. One that declares no size is no evidence, and takes the size of the selected frame. */
    public InstanceRaster rasterize(Annotation annotation, ImageFile.Header header) {
        Size storedSize = header.orientation().transformSize(header.size());
        if (!annotation.dependsOnImageFrame() || storedSize.equals(header.size()))
            return annotation.rasterize(header.size());
        String frame = reading.getOption(ImportOption.MASK_ORIENTATION)
                .orElseThrow(() -> createAmbiguityException(annotation.source().file()));
        return annotation.rasterize(frame.equals(STORED) ? storedSize : header.size());
    }

    /** Adds the evidence of the annotation in {@code file}, or throws if it fits its image in neither frame. */
    public void add(InstanceRaster raster, ImageFile.Header header, Path file) {
        boolean hasStoredSize = raster.resolveOrientation(header, file) != Orientation.UPRIGHT;
        if (hasStoredSize || !raster.isKnownUpright())
            add(
                    hasStoredSize,
                    header,
                    file,
                    () -> raster.toMask(Orientation.UPRIGHT, header.size()).toGrayU8().data);
    }

    /** @param hasStoredSize whether the mask's size fits only the stored frame */
    synchronized void add(boolean hasStoredSize, ImageFile.Header header, Path file, Supplier<byte[]> pixels) {
        if (header.orientation() == Orientation.UPRIGHT) return;
        hasStoredMask |= hasStoredSize;
        if (hasStoredSize || isKnownUpright(file)) return;
        if (!fitsBothFrames(header)) hasUprightMask = true;
        else if (undecidedFile == null || file.compareTo(undecidedFile) < 0) {
            byte[] values = pixels.get();
            if (!Arrays.equals(values, header.orientation().toUpright(values, header.size()))) undecidedFile = file;
        }
    }

    /** Throws {@link AmbiguousInputException} if a mask fits both frames, and neither the set nor the user decides. */
    public synchronized void requireDecided() {
        if (undecidedFile == null
                || reading.getOption(ImportOption.MASK_ORIENTATION).isPresent()
                || hasStoredMask != hasUprightMask) return;
        throw createAmbiguityException(undecidedFile);
    }

    private static AmbiguousInputException createAmbiguityException(Path file) {
        return new AmbiguousInputException(
                file,
                "belongs to an image that its EXIF orientation mirrors or rotates, and may have been drawn on the upright"
                        + " image or on the stored pixels",
                ImportOption.MASK_ORIENTATION,
                List.of("upright", STORED));
    }

    /** Returns the binary mask, aligned with the upright image. All annotations of the set must have been added. */
    public Mask toMask(InstanceRaster raster, ImageFile.Header header, Path file) {
        boolean isStored = !raster.isKnownUpright() && needsTransform(header, file);
        return raster.toMask(isStored ? header.orientation() : raster.resolveOrientation(header, file), header.size());
    }

    /** Returns whether a mask that fits both frames is in the stored one. */
    synchronized boolean needsTransform(ImageFile.Header header, Path file) {
        Optional<String> frame = reading.getOption(ImportOption.MASK_ORIENTATION);
        if (!fitsBothFrames(header)) return false;
        if (frame.isPresent()) return frame.get().equals(STORED) && !hasOwnOrientation(file);
        return hasStoredMask && !hasUprightMask && !isKnownUpright(file);
    }

    static boolean fitsBothFrames(ImageFile.Header header) {
        return header.orientation() != Orientation.UPRIGHT
                && header.orientation().transformSize(header.size()).equals(header.size());
    }

    private boolean isKnownUpright(Path file) {
        return isUprightByFile.computeIfAbsent(file, _ -> hasOwnOrientation(file) || isWrittenByFigment(file));
    }

    private boolean hasOwnOrientation(Path file) {
        return ImageExtensions.isImage(Disk.getFileName(file))
                && ImageFile.readHeader(file, reading.getPageChannelSelection()).orientation() != Orientation.UPRIGHT;
    }

    private static boolean isWrittenByFigment(Path file) {
        return Stream.iterate(Disk.getParent(file), Objects::nonNull, Path::getParent)
                .anyMatch(directory -> Files.exists(directory.resolve(DirectoryListing.EXPORT_MARKER_FILE)));
    }
}
