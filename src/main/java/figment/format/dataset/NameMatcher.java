package figment.format.dataset;

import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.codec.ImageExtensions;
import figment.format.io.MessageFormatting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;

/**
 * Finds the image that each mask is named after. The rule is that a mask's path contains the part of the image's name
 * that identifies it, and the same other words as the paths of the other masks. That part is, in order of precedence,
 * the whole name, the name without the affixes of {@link ImageAffixes}, or the directory of an image that has its own.
 */
final class NameMatcher {
    /** Bounds the lookups for one name. */
    private static final int MAX_AFFIX_WORDS = 8;

    /** A mask with its image. */
    record Match(MaskName mask, NamedFile image, NameVariant variant, boolean isByDirectory) {}

    /** The range of a mask's base name that is the key of {@code images}. */
    private record Span(int start, int end, List<NamedFile> images, NameVariant affixes) {
        boolean contains(Span other) {
            return start <= other.start && other.end <= end;
        }

        boolean isDelimitedIn(String name) {
            return (start == 0 || !Character.isLetter(name.charAt(start - 1)))
                    && (end == name.length() || !Character.isLetter(name.charAt(end)));
        }
    }

    private final List<NamedFile> images;
    private final ImageNameIndex index;
    private final Map<String, List<NamedFile>> imagesByPath = new HashMap<>();
    private final Map<MaskName, Match> matches = new LinkedHashMap<>();
    private final Map<MaskName, String> problems = new HashMap<>();
    private final List<MaskName> ambiguousMasks = new ArrayList<>();

    NameMatcher(List<NamedFile> images, List<MaskName> masks) {
        this.images = images;
        index = new ImageNameIndex(images);
        for (NamedFile image : images) {
            index.add(NameWords.removeDirectory(image.name()), image);
            index.add(NameWords.getBaseName(image), image);
            for (String path : List.of(image.name(), image.stem()))
                imagesByPath.computeIfAbsent(path, _ -> new ArrayList<>(1)).add(image);
        }
        matchWholeNames(masks);
        matchWithoutImageAffixes(findUnresolved(masks));
        if (matches.isEmpty()) matchDirectories(findUnresolved(masks));
        rejectOtherDirectories();
    }

    List<Match> getMatches() {
        return List.copyOf(matches.values());
    }

    /** Returns the masks whose names fit several images. */
    List<MaskName> getAmbiguousMasks() {
        return ambiguousMasks;
    }

    /** Returns why {@code mask} has no match, or nothing if it has one. */
    Optional<FileException> findProblem(MaskName mask) {
        if (matches.containsKey(mask)) return Optional.empty();
        return Optional.of(new FileException(
                mask.getFile().file(),
                problems.getOrDefault(
                        mask, "there is no image named like '" + mask.getFile().stem() + "'")));
    }

    private List<MaskName> findUnresolved(List<MaskName> masks) {
        return masks.stream()
                .filter(mask -> !matches.containsKey(mask) && !problems.containsKey(mask))
                .toList();
    }

    private void matchWholeNames(List<MaskName> masks) {
        Set<String> maskStems =
                masks.stream().map(mask -> mask.getFile().stem()).collect(Collectors.toSet());
        Map<MaskName, List<Span>> spansByMask = new LinkedHashMap<>();
        for (MaskName mask : masks) {
            List<NamedFile> namesakes = findNamesakes(mask);
            // Of a.jpg and a.png, the mask a.png belongs to the latter if there is also a mask a.jpg.png.
            if (namesakes.size() == 2 && !mask.isImageFileName()) {
                List<NamedFile> remaining = namesakes.stream()
                        .filter(image -> !maskStems.contains(image.name()))
                        .toList();
                if (!remaining.isEmpty()) namesakes = remaining;
            }
            if (!namesakes.isEmpty()) addMatch(mask, namesakes, NameVariant.IDENTICAL, false);
            else if (!mask.isImageFileName()) spansByMask.put(mask, findSpans(mask, mask.getBaseName(), index));
        }
        selectSpans(spansByMask).forEach((mask, span) -> addMatch(mask, span.images(), span.affixes(), false));
    }

    private List<NamedFile> findNamesakes(MaskName mask) {
        String stem = mask.getFile().stem();
        boolean isWholePath = stem.contains("/") || mask.getDirectory().isEmpty();
        List<NamedFile> samePath = imagesByPath.get(stem);
        if (isWholePath && samePath != null) return samePath;
        List<NamedFile> sameName = index.find(mask.getBaseName(), mask.getDirectory());
        return sameName.isEmpty() && mask.isImageFileName()
                ? index.find(ImageExtensions.removeExtension(mask.getBaseName()), mask.getDirectory())
                : sameName;
    }

    /** Returns the word ranges of {@code name} that are keys in {@code keys}, except those inside a longer one. */
    private static List<Span> findSpans(MaskName mask, String name, ImageNameIndex keys) {
        List<MatchResult> words = NameWords.findWords(name);
        List<Span> spans = new ArrayList<>();
        for (int first = 0; first < Math.min(words.size(), MAX_AFFIX_WORDS + 1); first++) {
            for (int last = words.size() - 1; last >= Math.max(first, words.size() - 1 - MAX_AFFIX_WORDS); last--) {
                int start = first == 0 ? 0 : words.get(first).start();
                int wordEnd = words.get(last).end();
                // A key may end in punctuation, as in "a (1)".
                int maxEnd = last + 1 < words.size() ? words.get(last + 1).start() : name.length();
                for (int end = Math.min(maxEnd, wordEnd + 2); end >= wordEnd; end--) {
                    List<NamedFile> keyImages = keys.find(name.substring(start, end), mask.getDirectory());
                    if (keyImages.isEmpty()
                            || !isBoundary(words, first, first - 1)
                            || !isBoundary(words, last, last + 1)) continue;
                    Span span = new Span(start, end, keyImages, createAffixes(name, start, end));
                    if (spans.stream().noneMatch(longer -> longer.contains(span))) spans.add(span);
                }
            }
        }
        return spans;
    }

    /** A key ends at a separator or at a mask word: {@code mask1} contains the key 1, but {@code 1b} does not. */
    private static boolean isBoundary(List<MatchResult> words, int insideIndex, int outsideIndex) {
        if (outsideIndex < 0 || outsideIndex >= words.size()) return true;
        MatchResult inside = words.get(insideIndex);
        MatchResult outside = words.get(outsideIndex);
        return (inside.start() != outside.end() && inside.end() != outside.start())
                || NameWords.isMaskWord(NameWords.toLowerCase(outside.group()));
    }

    private static NameVariant createAffixes(String name, int start, int end) {
        return new NameVariant(
                List.of(), generalizeNumbers(name.substring(0, start)), generalizeNumbers(name.substring(end)));
    }

    /** Replaces numbers, which count instances, except for class numbers. */
    private static List<String> generalizeNumbers(String affix) {
        List<String> words = new ArrayList<>();
        for (String word : NameWords.split(affix)) {
            boolean isClassNumber = !words.isEmpty() && words.getLast().matches("class|cls|category");
            words.add(NameWords.isNumber(word) && !isClassNumber ? NameWords.NUMBER : word);
        }
        return List.copyOf(words);
    }

    /** Selects for each mask the span whose affixes occur in the most masks: {@code 3_12} may belong to 3 or to 12. */
    private Map<MaskName, Span> selectSpans(Map<MaskName, List<Span>> spansByMask) {
        Map<NameVariant, Long> maskCounts = spansByMask.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(Span::affixes, Collectors.counting()));
        Map<MaskName, Span> selectedSpans = new LinkedHashMap<>();
        spansByMask.forEach((mask, spans) -> {
            Comparator<Span> order = Comparator.comparing((Span span) -> maskCounts.getOrDefault(span.affixes(), 0L))
                    .thenComparing(span -> span.isDelimitedIn(mask.getBaseName()));
            List<Span> best = spans.stream()
                    .filter(span -> order.compare(span, Collections.max(spans, order)) == 0)
                    .toList();
            if (best.size() == 1) selectedSpans.put(mask, best.getFirst());
            else if (!best.isEmpty())
                recordSeveralImages(
                        mask,
                        best.stream().map(span -> span.images().getFirst()).toList());
        });
        return selectedSpans;
    }

    /** Matches {@code gt_7} with {@code image_7}. */
    private void matchWithoutImageAffixes(List<MaskName> masks) {
        if (masks.stream().allMatch(MaskName::isImageFileName)) return;
        ImageAffixes imageAffixes = new ImageAffixes(images);
        Map<MaskName, List<Span>> spansByMask = new LinkedHashMap<>();
        for (MaskName mask : masks)
            if (!mask.isImageFileName())
                spansByMask.put(mask, findSpans(mask, mask.getBaseName(), imageAffixes.getIndex()));
        Map<MaskName, Span> spans = selectSpans(spansByMask);
        Set<NamedFile> matchedImages = new HashSet<>();
        spans.values().forEach(span -> matchedImages.add(span.images().getFirst()));
        boolean hasExtraMasks = spans.size() < masks.size();
        boolean hasExtraImages = matchedImages.size() < images.size();
        spans.forEach((mask, span) -> {
            NamedFile image = span.images().getFirst();
            String key = mask.getBaseName().substring(span.start(), span.end());
            // Two series that are numbered from 0 and from 1 overlap in all but their ends.
            boolean mayBeShifted =
                    hasExtraMasks && hasExtraImages && key.chars().allMatch(Character::isDigit);
            if (!mayBeShifted
                    && ImageAffixes.areInterchangeable(image, key, span.affixes(), !hasExtraMasks && !hasExtraImages))
                addMatch(mask, span.images(), span.affixes(), false);
            else
                problems.put(
                        mask,
                        "shares only '" + key + "' with the name of " + image.name()
                                + ", which is not sufficient in this dataset; give each mask the name of its image");
        });
    }

    /** Matches {@code a/masks/7f.png} with {@code a/images/a.png}, and {@code a_json/label.png} with {@code a.jpg}. */
    private void matchDirectories(List<MaskName> masks) {
        Map<List<String>, List<NamedFile>> imagesByDirectory = images.stream()
                .collect(Collectors.groupingBy(image -> index.getIdentifiers(NameWords.getDirectory(image.name()))));
        for (MaskName mask : masks) {
            if (mask.isImageFileName()) continue;
            List<String> words = generalizeNumbers(mask.getBaseName());
            // Names that differ in more than a number are classes, unless they are ids such as hashes.
            boolean isId =
                    words.contains(NameWords.NUMBER) && mask.getBaseName().matches("[\\p{XDigit}_-]+|\\w{24,}");
            NameVariant affixes = new NameVariant(List.of(), List.of(), isId ? List.of(NameWords.NUMBER) : words);
            List<NamedFile> neighbors =
                    imagesByDirectory.getOrDefault(index.getIdentifiers(mask.getDirectory()), List.of());
            if (neighbors.size() == 1 && isIdentifiedByDirectory(neighbors.getFirst())) {
                addMatch(mask, neighbors, affixes, true);
                continue;
            }
            for (String directory : List.of(mask.getDirectory().split("/", -1)).reversed()) {
                List<Span> spans = findSpans(mask, directory, index);
                if (spans.size() != 1 || !spans.getFirst().affixes().addsOnlyRoleWords()) continue;
                addMatch(mask, spans.getFirst().images(), affixes, true);
                break;
            }
        }
    }

    /** Returns whether the image's name adds nothing to its directory's name, unlike that of a video frame. */
    private static boolean isIdentifiedByDirectory(NamedFile image) {
        String baseName = NameWords.getBaseName(image);
        return NameWords.split(baseName).stream().allMatch(NameWords::isImageWord)
                || ("/" + image.name()).contains("/" + baseName + "/");
    }

    private void addMatch(MaskName mask, List<NamedFile> candidates, NameVariant affixes, boolean isByDirectory) {
        if (candidates.size() > 1) {
            recordSeveralImages(mask, candidates);
            return;
        }
        NamedFile image = candidates.getFirst();
        String imageDirectory = NameWords.getDirectory(image.name());
        if (index.areInConflict(mask.getDirectory(), imageDirectory)) {
            recordOtherDirectory(mask, image);
            return;
        }
        List<String> directoryWords = new ArrayList<>();
        if (!mask.isImageFileName()) {
            directoryWords.addAll(NameWords.split(mask.getDirectory()));
            NameWords.split(isByDirectory ? image.stem() : imageDirectory).forEach(directoryWords::remove);
        }
        NameVariant variant =
                new NameVariant(List.copyOf(directoryWords), affixes.prefixWords(), affixes.suffixWords());
        matches.put(mask, new Match(mask, image, variant, isByDirectory));
    }

    /**
     * Removes the matches across directories if the other matches show that directories are significant: where the
     * masks' directories mirror the images', or one is named after the split that the images were taken from.
     */
    private void rejectOtherDirectories() {
        boolean isMirrored = matches.values().stream().anyMatch(match -> {
            List<String> identifiers = getImageIdentifiers(match);
            return !identifiers.isEmpty() && getMaskIdentifiers(match).equals(identifiers);
        });
        boolean hasMaskInSameSplit =
                matches.values().stream().anyMatch(match -> compareSplits(match).orElse(false));
        for (Match match : getMatches()) {
            List<String> maskIdentifiers = getMaskIdentifiers(match);
            List<String> imageIdentifiers = getImageIdentifiers(match);
            boolean isUnrelated =
                    !maskIdentifiers.containsAll(imageIdentifiers) && !imageIdentifiers.containsAll(maskIdentifiers);
            if ((isMirrored && isUnrelated)
                    || (hasMaskInSameSplit && !compareSplits(match).orElse(true))) {
                matches.remove(match.mask());
                recordOtherDirectory(match.mask(), match.image());
            }
        }
    }

    /** Returns whether the mask and the image are in the same split, or nothing if either has none. */
    private Optional<Boolean> compareSplits(Match match) {
        return NameWords.findSplit(getMaskIdentifiers(match))
                .flatMap(maskSplit -> findSplitInPath(match.image()).map(maskSplit::equals));
    }

    /** Returns the split in the image's name, or else in the two directories above its file. */
    private Optional<String> findSplitInPath(NamedFile image) {
        Path path = image.file().toAbsolutePath();
        int count = path.getNameCount();
        String parents =
                NameWords.getDirectory(NamedFile.toSlashSeparated(path.subpath(Math.max(0, count - 3), count)));
        return NameWords.findSplit(index.getIdentifiers(parents + NameWords.getDirectory(image.name())));
    }

    private List<String> getMaskIdentifiers(Match match) {
        return index.getIdentifiers(match.mask().getDirectory());
    }

    private List<String> getImageIdentifiers(Match match) {
        return index.getIdentifiers(NameWords.getDirectory(match.image().name()));
    }

    private void recordOtherDirectory(MaskName mask, NamedFile image) {
        problems.put(mask, "has the name of " + image.name() + ", but belongs to another split or directory");
    }

    private void recordSeveralImages(MaskName mask, List<NamedFile> candidates) {
        ambiguousMasks.add(mask);
        String firstName = candidates.getFirst().name();
        problems.put(
                mask,
                "matches " + MessageFormatting.formatCount(candidates.size(), "image") + ", such as "
                        + firstName + " and " + candidates.get(1).name() + "; use the image's full name, as in "
                        + firstName
                        + ".png");
    }
}
