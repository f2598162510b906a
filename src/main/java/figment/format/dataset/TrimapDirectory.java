package figment.format.dataset;

import figment.format.AmbiguousInputException;
import figment.format.FileException;
import figment.format.ImageFile;
import figment.format.ImportOption;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.Reading;
import figment.format.annotation.ImportDiagnostics;
import figment.format.codec.DecodedRaster;
import figment.format.codec.MaskPngReader;
import figment.format.codec.Orientation;
import figment.format.io.MemoizedSupplier;
import figment.image.Label;
import figment.image.Plane;
import figment.image.Size;
import figment.image.Trimap;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A directory of trimaps, paired with images by file name and decoded on demand. */
public final class TrimapDirectory {
    public static final TrimapDirectory NONE =
            new TrimapDirectory(new FilenameMatcher<>(Map.of(), List.of()), Path.of(""), Reading.UNDECIDED);

    private final FilenameMatcher<NamedFile> matcher;
    private final Path path;
    private final Reading reading;
    private final Supplier<Set<TrimapConvention>> directoryConventions =
            new MemoizedSupplier<>(this::scanDirectoryConventions);

    private final Supplier<IntUnaryOperator> classFilter = new MemoizedSupplier<>(this::createClassFilter);
    private final Supplier<MaskOrientationResolver> orientationResolver =
            new MemoizedSupplier<>(this::scanOrientations);

    private TrimapDirectory(FilenameMatcher<NamedFile> matcher, Path path, Reading reading) {
        this.path = path;
        this.matcher = matcher;
        this.reading = reading;
    }

    /**
     * Pairs the trimaps at {@code path} with {@code images}. A single file pairs with a single image regardless of
     * name.
     */
    public static TrimapDirectory open(Path path, List<NamedFile> images, Reading reading) {
        if (Files.isRegularFile(path) && images.size() == 1) {
            return new TrimapDirectory(
                    new FilenameMatcher<>(Map.of(images.getFirst(), NamedFile.of(path)), List.of()), path, reading);
        }

        List<NamedFile> files =
                DirectoryListing.of(path).filterImages().excludeFiles(images).files();
        FilenameMatcher<NamedFile> matcher = FilenameMatcher.match(images, files, file -> file);
        if (matcher.pairs().isEmpty()) throw new FileException(path, "contains no trimap whose name matches an image");
        return new TrimapDirectory(matcher, path, reading);
    }

    public boolean hasTrimap(NamedFile image) {
        return matcher.pairs().containsKey(image);
    }

    public List<Path> getPairedFiles() {
        return matcher.pairs().values().stream().map(NamedFile::file).toList();
    }

    /** Returns one exception, with the cause, for each trimap that has no image. */
    public List<FileException> getUnpairedFiles() {
        return matcher.unpaired();
    }

    /** Decodes the trimap of {@code image}, if it has one. */
    public Optional<Trimap> readTrimap(NamedFile image) {
        return Optional.ofNullable(matcher.pairs().get(image))
                .map(file -> decodeTrimap(
                        file.file(), ImageFile.readHeader(image.file(), reading.getPageChannelSelection())));
    }

    /**
     * Decodes the trimaps of {@code images} to throw any {@link AmbiguousInputException} early. Other failures are
     * ignored.
     */
    public void checkUnambiguous(List<NamedFile> images) {
        for (NamedFile image : images) {
            try {
                var _ = readTrimap(image);
            } catch (FileException e) {
                if (e instanceof AmbiguousInputException) throw e;
            }
        }
    }

    private Trimap decodeTrimap(Path file, ImageFile.Header header) {
        DecodedRaster raster = ImageFile.readRaster(file, reading.getPageChannelSelection());
        Size size = raster.size();
        boolean isStored = !size.equals(header.size());
        if (isStored && !header.orientation().transformSize(size).equals(header.size())) {
            throw new FileException(file, "is " + size + ", but its image is " + header.size());
        }
        if (MaskOrientationResolver.fitsBothFrames(header)) {
            orientationResolver.get().requireDecided();
            isStored = orientationResolver.get().needsTransform(header, file);
        }
        int[] values = readValues(raster, file);
        TrimapConvention convention = resolveConvention(file, collectDistinct(values));
        IntUnaryOperator filter = convention == TrimapConvention.VOC ? classFilter.get() : value -> value;
        int[] labels = new int[256];
        Arrays.setAll(
                labels, value -> convention.toLabel(filter.applyAsInt(value)).value());
        Orientation orientation = isStored ? header.orientation() : Orientation.UPRIGHT;
        return Trimap.of(Plane.of(
                header.size(), orientation.toUpright(MaskPngReader.toBytes(values, value -> labels[value]), size)));
    }

    private MaskOrientationResolver scanOrientations() {
        MaskOrientationResolver resolver = new MaskOrientationResolver(reading);
        PageChannelSelection selection = reading.getPageChannelSelection();
        for (Map.Entry<NamedFile, NamedFile> pair : matcher.pairs().entrySet()) {
            Path file = pair.getValue().file();
            try {
                ImageFile.Header header = ImageFile.readHeader(pair.getKey().file(), selection);
                Size size = ImageFile.readHeader(file, selection).size();
                boolean isUprightSize = size.equals(header.size());
                if (isUprightSize || header.orientation().transformSize(size).equals(header.size()))
                    resolver.add(
                            !isUprightSize,
                            header,
                            file,
                            () -> MaskPngReader.toBytes(readValues(file), value -> value));
            } catch (FileException _) {
                // The error is reported when this trimap is read.
            }
        }
        return resolver;
    }

    private int[] readValues(Path file) {
        return readValues(ImageFile.readRaster(file, reading.getPageChannelSelection()), file);
    }

    /**
     * Returns row-major values in [0, 255]. Color scribbles and transparency are converted to the matting convention.
     */
    private static int[] readValues(DecodedRaster raster, Path file) {
        boolean isVoc = raster.getPalette()
                .filter(palette -> palette.getMapSize() > 1 && palette.getRGB(1) == 0xFF800000)
                .isPresent();
        if (isVoc || (raster.isGray() && raster.isUnsigned())) {
            int[] samples = raster.readSamples(0);

            if (raster.isLossy()) Arrays.setAll(samples, i -> removeRinging(samples[i]));
            if (Arrays.stream(samples).allMatch(sample -> sample >= 0 && sample <= 255)) return samples;
        }
        int[] pixels = raster.readArgb();

        boolean hasColorScribbles = Arrays.stream(pixels).anyMatch(argb -> toScribbleLabel(argb) != Label.UNKNOWN);
        for (int i = 0; i < pixels.length; i++) {
            int argb = pixels[i];
            if (hasColorScribbles || argb >= 0)
                pixels[i] = toScribbleLabel(argb).value();
            else if (computeChroma(argb) < 64)
                pixels[i] = raster.isLossy() ? removeRinging(argb >> 8 & 0xFF) : argb >> 8 & 0xFF;
            else
                throw new FileException(
                        file, "is a color image, but has no red (foreground) or blue (background) scribbles");
        }
        return pixels;
    }

    private static int removeRinging(int gray) {
        return gray < 40 ? 0 : gray > 215 ? 255 : Label.UNKNOWN.value();
    }

    /** Classifies a color as in Shotton's 2004 report: red is foreground and blue is background. */
    private static Label toScribbleLabel(int argb) {
        int red = argb >> 16 & 0xFF;
        int blue = argb & 0xFF;
        if (argb >= 0 || (argb >> 8 & 0xFF) > 64 || Math.abs(red - blue) < 176) return Label.UNKNOWN;
        return red > blue ? Label.OBJECT : Label.BACKGROUND;
    }

    private static int computeChroma(int argb) {
        int green = argb >> 8 & 0xFF;
        return Math.max(Math.abs((argb >> 16 & 0xFF) - green), Math.abs((argb & 0xFF) - green));
    }

    private static Set<Integer> collectDistinct(int[] values) {
        Set<Integer> distinctValues = new TreeSet<>();
        for (int i = 0; i < values.length; i++) if (i == 0 || values[i] != values[i - 1]) distinctValues.add(values[i]);
        return distinctValues;
    }

    /**
     * Infers a file's convention from its values, and then from those of the whole directory. Matting wins a tie, as
     * for a trimap with only 0 and 255.
     */
    private TrimapConvention resolveConvention(Path file, Set<Integer> distinctValues) {
        Optional<String> conventionId = reading.getOption(ImportOption.CONVENTION);
        if (conventionId.isPresent()) return TrimapConvention.fromId(conventionId.get());
        Set<TrimapConvention> candidates = findConsistentConventions(distinctValues);
        if (candidates.size() > 1 && candidates.stream().anyMatch(directoryConventions.get()::contains))
            candidates.retainAll(directoryConventions.get());
        if (candidates.contains(TrimapConvention.MATTING)) return TrimapConvention.MATTING;
        if (candidates.size() == 1) return candidates.iterator().next();
        throw new AmbiguousInputException(
                file,
                "has the values " + distinctValues + ", which do not identify one trimap convention",
                ImportOption.CONVENTION,
                candidates.stream().map(TrimapConvention::id).toList());
    }

    private static Set<TrimapConvention> findConsistentConventions(Set<Integer> values) {
        Set<TrimapConvention> candidates = EnumSet.allOf(TrimapConvention.class);
        candidates.removeIf(convention -> !convention.isConsistentWith(values));
        return candidates;
    }

    private Set<TrimapConvention> scanDirectoryConventions() {
        return findConsistentConventions(
                scanValues(values -> findConsistentConventions(values).size() <= 1));
    }

    /** Returns the distinct values of all trimaps, or of the first ones that together pass {@code isSufficient}. */
    private Set<Integer> scanValues(Predicate<Set<Integer>> isSufficient) {
        Set<Integer> allValues = new TreeSet<>();
        for (NamedFile file : matcher.pairs().values().stream().sorted().toList()) {
            try {
                allValues.addAll(collectDistinct(readValues(file.file())));
            } catch (FileException _) {
                // The error is reported when this trimap is read.
            }
            if (isSufficient.test(allValues)) break;
        }
        return allValues;
    }

    /** Returns a mapping that sets the unselected classes of the directory's Pascal VOC trimaps to background. */
    private IntUnaryOperator createClassFilter() {
        List<Long> indices = scanValues(_ -> false).stream()
                .filter(value -> value > 0 && value < LabelValue.WHITE)
                .map(Long::valueOf)
                .toList();
        ImportDiagnostics diagnostics = new ImportDiagnostics(reading, path);
        ClassList list = new ClassListLocator(path)
                .findList(getPairedFiles().getFirst())
                .alignTo(indices, diagnostics.getClassName());
        boolean isByValue = reading.getOption(ImportOption.LABEL)
                .filter(ImportDiagnostics::isPixelValue)
                .isPresent();
        if (indices.size() <= 1 && list.isEmpty() && !isByValue) return value -> value;
        Map<Long, String> names = isByValue ? Map.of() : list.getNamesByValue();
        Function<Long, String> getName = index -> names.getOrDefault(index, index.toString());
        Predicate<String> isSelected = diagnostics.selectClass(
                indices.stream().map(getName).toList(),
                names.keySet().containsAll(indices) ? names.values() : List.of());
        return value -> value == LabelValue.WHITE || isSelected.test(getName.apply((long) value)) ? value : 0;
    }
}
