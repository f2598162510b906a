package figment.format.dataset;

import figment.format.FileException;
import figment.format.ImageFile;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.codec.ImageExtensions;
import figment.format.dataset.NameMatcher.Match;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the masks and visualizations among the image files of one directory tree. Such a file is named after another
 * image. That is not sufficient, because {@code a_dapi.tif} beside {@code a.tif} is an image: a mask also has a
 * conventional name, or else the files of its {@link NameVariant} have the content of label images.
 */
final class MaskFinder {
    /** With {@link #MAX_SAMPLE_COUNT}, bounds the files that one listing decodes. */
    private static final int MAX_INSPECTED_VARIANTS = 16;

    private static final int MAX_SAMPLE_COUNT = 8;
    private static final int MAX_INSPECTED_PIXELS = 32 << 20;

    /** In a label image, at most this fraction of adjacent non-background pixels differ; in a photograph, most do. */
    private static final double MAX_TRANSITION_FRACTION = 0.25;

    /** Suffixes that identify a mask without its content, which may be anti-aliased or a JPEG. */
    private static final Pattern CONVENTIONAL_SUFFIX =
            Pattern.compile("(?i)[-_. ](masks?|gt|lesion|seg|segmentation|labels?|annotation|trimap)$");

    private final Set<NamedFile> masks = new HashSet<>();
    private final Set<NamedFile> visualizations = new HashSet<>();
    private boolean hasMaskWithImageName;

    MaskFinder(List<NamedFile> files) {
        files.stream().filter(LabelStudioBrushExport::isRegionFile).forEach(masks::add);
        Set<NamedFile> candidates = findCandidates(files);
        if (candidates.isEmpty()) return;
        classify(files, candidates);
        // The rejected candidates are images, and may have masks of their own.
        if (candidates.removeIf(file -> !isDerived(file) && !hasConventionalName(file))
                && !candidates.stream().allMatch(this::isDerived)) classify(files, candidates);
        addUnpairedMasks(files);
    }

    boolean isMask(NamedFile file) {
        return masks.contains(file);
    }

    boolean isVisualization(NamedFile file) {
        return visualizations.contains(file);
    }

    boolean isDerived(NamedFile file) {
        return isMask(file) || isVisualization(file);
    }

    /** Returns whether a mask is related to its image by file name, instead of only by directory. */
    boolean hasMaskWithImageName() {
        return hasMaskWithImageName;
    }

    private static Set<NamedFile> findCandidates(List<NamedFile> files) {
        long[] wordCounts =
                files.stream().mapToLong(MaskFinder::countDerivedFileWords).toArray();
        long minWordCount = Arrays.stream(wordCounts).min().orElse(0);
        Set<String> stems = files.stream().map(NamedFile::stem).collect(Collectors.toSet());
        Set<String> nonPngStems =
                files.stream().filter(file -> !isPng(file)).map(NamedFile::stem).collect(Collectors.toSet());
        boolean hasImageDirectory = files.stream().anyMatch(MaskFinder::isInImageDirectory);
        Set<NamedFile> candidates = new HashSet<>();
        for (int i = 0; i < files.size(); i++) {
            NamedFile file = files.get(i);
            if (hasConventionalName(file)
                    || wordCounts[i] > minWordCount
                    || (isPng(file) && nonPngStems.contains(file.stem()))
                    || (!isJpeg(file)
                            && ((hasImageDirectory && !isInImageDirectory(file)) || extendsStem(file, stems))))
                candidates.add(file);
        }
        return candidates;
    }

    private static long countDerivedFileWords(NamedFile file) {
        List<String> words = NameWords.split(file.stem());
        return words.stream()
                        .filter(word -> NameWords.isMaskWord(word) || NameWords.isAuxiliaryWord(word))
                        .count()
                + (NameWords.isVisualization(words) ? 1 : 0);
    }

    /** Returns whether the file's name is that of a sibling with a prefix or a suffix. */
    private static boolean extendsStem(NamedFile file, Set<String> stems) {
        String directory = NameWords.getDirectory(file.name());
        String name = NameWords.getBaseName(file);
        for (MatchResult word : NameWords.findWords(name)) {
            if (word.start() > 0
                    && (stems.contains(directory + name.substring(word.start()))
                            || stems.contains(directory + name.substring(0, word.start() - 1)))) return true;
        }
        return false;
    }

    private static boolean hasConventionalName(NamedFile file) {
        return MaskDirectories.getRank(file.name()) >= 0
                || CONVENTIONAL_SUFFIX.matcher(file.stem()).find();
    }

    private static boolean isInImageDirectory(NamedFile file) {
        return NameWords.split(NameWords.getDirectory(file.name())).stream().anyMatch(NameWords::isImageWord);
    }

    private static boolean isPng(NamedFile file) {
        return ImageExtensions.getExtension(file.name()).equals("png");
    }

    private static boolean isJpeg(NamedFile file) {
        return ImageExtensions.getExtension(file.name()).startsWith("j");
    }

    private void classify(List<NamedFile> files, Set<NamedFile> candidates) {
        NameMatcher matcher = new NameMatcher(
                files.stream().filter(file -> !candidates.contains(file)).toList(),
                files.stream().filter(candidates::contains).map(MaskName::new).toList());
        List<List<Match>> groups = matcher.getMatches().stream()
                .collect(Collectors.groupingBy(Match::variant, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparing(MaskFinder::differsOnlyInExtension)
                        .thenComparingInt(group -> -group.size()))
                .toList();
        int inspectedCount = 0;
        for (List<Match> group : groups) {
            NameVariant variant = group.getFirst().variant();
            if (variant.getKind() == NameVariant.Kind.VISUALIZATION) {
                group.forEach(match -> visualizations.add(match.mask().getFile()));
                continue;
            }
            List<Match> conventional =
                    group.stream().filter(MaskFinder::isConventional).toList();
            boolean hasLabelContent = conventional.size() < group.size()
                    && (masks.isEmpty() || !differsOnlyInExtension(group))
                    && inspectedCount++ < MAX_INSPECTED_VARIANTS
                    && hasLabelContent(group);
            if (hasLabelContent && variant.getWords().stream().anyMatch(NameWords::isUnverifiedLabelWord)) {
                group.forEach(match -> visualizations.add(match.mask().getFile()));
                continue;
            }
            for (Match match : hasLabelContent ? group : conventional) {
                masks.add(match.mask().getFile());
                hasMaskWithImageName |= !match.isByDirectory();
            }
        }
        // A name that fits several images, such as that of a.jpg and a.png, is a mask that pairing reports.
        for (MaskName mask : matcher.getAmbiguousMasks()) {
            if (hasConventionalName(mask.getFile())) masks.add(mask.getFile());
        }
        for (Match match : masks.isEmpty() ? List.<Match>of() : matcher.getMatches()) {
            if (match.variant().getKind() == NameVariant.Kind.AUXILIARY
                    && !isMask(match.mask().getFile()))
                visualizations.add(match.mask().getFile());
        }
    }

    /** {@code a.png} is the mask of {@code a.jpg} only in a dataset that has no other masks. */
    private static boolean differsOnlyInExtension(List<Match> group) {
        return group.getFirst().variant().equals(NameVariant.IDENTICAL);
    }

    private static boolean isConventional(Match match) {
        NamedFile file = match.mask().getFile();
        return MaskDirectories.getRank(file.name()) >= 0
                || (hasConventionalName(file) && match.variant().getNameWords().size() == 1);
    }

    /** Adds the files that have no image, in directories that hold only masks. */
    private void addUnpairedMasks(List<NamedFile> files) {
        Set<Integer> ranks = masks.stream()
                .map(mask -> MaskDirectories.getRank(mask.name()))
                .filter(rank -> rank >= 0)
                .collect(Collectors.toSet());
        Predicate<NamedFile> isInMaskDirectory = file -> ranks.contains(MaskDirectories.getRank(file.name()));
        files.stream()
                .filter(isInMaskDirectory.and(file -> !isVisualization(file)))
                .forEach(masks::add);
    }

    /** Decides by the first file that is not blank. If there is none, a mask word in the names decides. */
    private static boolean hasLabelContent(List<Match> group) {
        boolean hasMaskWord = group.getFirst().variant().getWords().stream().anyMatch(NameWords::isMaskWord);
        for (Match match : group.subList(0, Math.min(group.size(), MAX_SAMPLE_COUNT))) {
            if (isJpeg(match.mask().getFile())) return false;
            Optional<Boolean> isLabelImage = detectLabelImage(match.mask().getFile());
            if (isLabelImage.isPresent())
                return isLabelImage.get()
                        && (hasMaskWord || !detectLabelImage(match.image()).orElse(true));
        }
        return hasMaskWord;
    }

    /** Returns whether the file consists of constant regions, or nothing if it is blank, too large or unreadable. */
    private static Optional<Boolean> detectLabelImage(NamedFile file) {
        int[] pixels;
        try {
            if (ImageFile.readHeader(file.file(), PageChannelSelection.UNSPECIFIED)
                            .size()
                            .area()
                    > MAX_INSPECTED_PIXELS) return Optional.empty();
            pixels = ImageFile.read(file.file()).pixels();
        } catch (FileException _) {
            return Optional.empty(); // The error is reported when the file is read as an image or as a mask.
        }
        int background = findMajorityValue(pixels);
        int pairCount = 0;
        int transitionCount = 0;
        for (int i = 1; i < pixels.length; i++) {
            if (pixels[i] == background || pixels[i - 1] == background) continue;
            pairCount++;
            if (pixels[i] != pixels[i - 1]) transitionCount++;
        }
        return pairCount == 0 ? Optional.empty() : Optional.of(transitionCount <= MAX_TRANSITION_FRACTION * pairCount);
    }

    /** Returns the value of more than half of the pixels, or any value if there is none (Boyer-Moore majority vote). */
    private static int findMajorityValue(int[] pixels) {
        int value = 0;
        int voteCount = 0;
        for (int pixel : pixels) {
            if (voteCount == 0) value = pixel;
            voteCount += pixel == value ? 1 : -1;
        }
        return value;
    }
}
