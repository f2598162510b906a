package figment.format;

import figment.engine.Example;
import figment.format.io.MemoizedSupplier;
import figment.format.io.ParallelFileProcessor;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import figment.image.Trimap;
import figment.job.Job;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A training example backed by an image file. The pixels are loaded on each access; the id is the file's SHA-256. */
public final class NamedExample implements Example {
    private final NamedFile imageFile;
    private final PageChannelSelection selection;
    private final Supplier<Mask> mask;
    private final Optional<Supplier<Trimap>> strokes;
    private final Supplier<String> hash;

    public NamedExample(NamedFile imageFile, PageChannelSelection selection, Supplier<Mask> mask) {
        this(imageFile, selection, mask, Optional.empty());
    }

    private NamedExample(
            NamedFile imageFile,
            PageChannelSelection selection,
            Supplier<Mask> mask,
            Optional<Supplier<Trimap>> strokes) {
        this.imageFile = imageFile;
        this.selection = selection;
        this.mask = mask;
        this.strokes = strokes;
        this.hash = new MemoizedSupplier<>(() -> Disk.computeHash(imageFile.file()));
    }

    /** Creates a sparse example, of which only the pixels that {@code strokes} paints are labeled. */
    public static NamedExample withStrokes(
            NamedFile imageFile, PageChannelSelection selection, Supplier<Trimap> strokes) {
        return new NamedExample(imageFile, selection, () -> strokes.get().getForeground(), Optional.of(strokes));
    }

    /** Creates a negative example: an image that contains no object. */
    public static NamedExample withEmptyMask(NamedFile imageFile, PageChannelSelection selection) {
        return new NamedExample(
                imageFile,
                selection,
                () -> Mask.empty(
                        ImageFile.readHeader(imageFile.file(), selection).size()));
    }

    /** Creates a weakly labeled positive example: the image contains the object, at an unknown location. */
    public static NamedExample withFullMask(NamedFile imageFile, PageChannelSelection selection) {
        return new NamedExample(
                imageFile,
                selection,
                () -> Mask.full(
                        ImageFile.readHeader(imageFile.file(), selection).size()));
    }

    /** Returns the examples that load successfully, so that one unreadable file does not abort training. */
    public static List<NamedExample> filterReadable(
            List<NamedExample> examples, Consumer<FileException> failureListener, Job job) {
        ParallelFileProcessor processor = new ParallelFileProcessor(job, "Reading examples");
        return processor.map(examples, example -> example.validate(processor), failureListener);
    }

    private NamedExample validate(ParallelFileProcessor processor) {
        return processor.runWithMemoryReservation(imageFile.file(), selection, () -> {
            Size imageSize = image().size();
            Size maskSize = mask().size();
            if (imageSize.equals(maskSize)) return this;
            throw new FileException(imageFile.file(), "is " + imageSize + ", but its mask is " + maskSize);
        });
    }

    public NamedFile imageFile() {
        return imageFile;
    }

    @Override
    public String id() {
        return hash.get();
    }

    @Override
    public Photo image() {
        return ImageFile.read(imageFile.file(), selection);
    }

    @Override
    public Mask mask() {
        return mask.get();
    }

    @Override
    public Optional<Trimap> strokes() {
        return strokes.map(Supplier::get);
    }

    /** Whether this example has strokes in place of a complete mask. No disk access. */
    public boolean isSparse() {
        return strokes.isPresent();
    }
}
