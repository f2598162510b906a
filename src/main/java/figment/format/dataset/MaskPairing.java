package figment.format.dataset;

import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.dataset.NameMatcher.Match;
import figment.format.io.MessageFormatting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Assigns masks to images: {@link NameMatcher} finds the candidates, and {@link VariantSelector} selects among them. */
final class MaskPairing {
    private final Map<NamedFile, List<MaskName>> masksByImage = new LinkedHashMap<>();
    private final List<FileException> unpaired = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final boolean isSelectedByName;
    private final boolean hasAlternatives;

    /**
     * @param requestedName selects the files whose paths add these words to the images' paths, if there are other kinds
     * @param alternativeSelector is called with the names of kinds of equal precedence, and returns those to use
     */
    MaskPairing(
            List<NamedFile> images,
            List<MaskName> masks,
            String requestedName,
            Function<Collection<String>, Predicate<String>> alternativeSelector) {
        NameMatcher matcher = new NameMatcher(images, masks);
        masks.forEach(mask -> matcher.findProblem(mask).ifPresent(unpaired::add));
        List<Match> matches = matcher.getMatches();
        VariantSelector selector = new VariantSelector(matches, requestedName);
        isSelectedByName = selector.isSelectedByName();
        Map<String, List<Match>> alternatives = selector.select();
        hasAlternatives = alternatives.size() > 1;
        Predicate<String> isSelected = hasAlternatives ? alternativeSelector.apply(alternatives.keySet()) : _ -> true;
        Set<MaskName> selectedMasks = new HashSet<>();
        alternatives.forEach((name, alternative) -> {
            if (!isSelected.test(name)) return;
            alternative.forEach(match -> selectedMasks.add(match.mask()));
            if (isSupportedByDataset(alternative, masks, matcher)) addMatches(alternative);
            else
                alternative.forEach(match -> reject(
                        match,
                        "contains the name of " + match.image().name()
                                + ", but most other files are not named in this way"));
        });
        List<String> skippedNames = matches.stream()
                .filter(match -> !selectedMasks.contains(match.mask()))
                .map(match -> match.mask().getFile().name())
                .toList();
        if (!skippedNames.isEmpty())
            warnings.add("Skipped " + MessageFormatting.formatCount(skippedNames.size(), "file")
                    + " of another kind than the masks (" + MessageFormatting.abbreviateList(skippedNames) + ").");
    }

    /** Returns each image's masks. An image has several if they are numbered, or of several selected kinds. */
    Map<NamedFile, List<MaskName>> getMasksByImage() {
        return masksByImage;
    }

    List<FileException> getUnpaired() {
        return unpaired;
    }

    List<String> getWarnings() {
        return warnings;
    }

    /** Returns whether there are several kinds of equal precedence. */
    boolean hasAlternatives() {
        return hasAlternatives;
    }

    /** Returns whether the requested name or the alternative selector has chosen among kinds of files. */
    boolean isSelectedByUser() {
        return isSelectedByName || hasAlternatives;
    }

    /** Words of unknown meaning are a naming rule only if they are not the exception, as {@code a_flipped} would be. */
    private boolean isSupportedByDataset(List<Match> matches, List<MaskName> masks, NameMatcher matcher) {
        if (isSelectedByUser() || matches.isEmpty()) return true;
        NameVariant variant = matches.getFirst().variant();
        if (variant.addsOnlyRoleWords() || variant.getNameWords().stream().anyMatch(NameWords::isMaskWord)) return true;
        long exceptionCount = masks.stream()
                .filter(mask -> matcher.findProblem(mask).isPresent()
                        && !NameWords.split(mask.getBaseName()).containsAll(variant.getNameWords()))
                .count();
        return exceptionCount < matches.size();
    }

    private void addMatches(List<Match> matches) {
        matches.stream()
                .collect(Collectors.groupingBy(Match::image, LinkedHashMap::new, Collectors.toList()))
                .forEach((image, imageMatches) -> {
                    List<Match> accepted = resolveDuplicates(imageMatches);
                    accepted.forEach(match -> masksByImage
                            .computeIfAbsent(image, _ -> new ArrayList<>())
                            .add(match.mask()));
                    if (accepted.size() == imageMatches.size()) return;
                    for (Match match : imageMatches)
                        if (!accepted.contains(match))
                            reject(match, "is one of several files that match " + image.name());
                });
    }

    /** Returns all matches of one image if they are numbered instances, or else the only one with its full name. */
    private static List<Match> resolveDuplicates(List<Match> matches) {
        long unnumberedCount =
                matches.stream().filter(match -> !match.variant().isNumbered()).count();
        if (unnumberedCount <= 1) return matches;
        List<Match> fullNameMatches = matches.stream()
                .filter(match -> match.mask()
                        .getBaseName()
                        .equals(NameWords.removeDirectory(match.image().name())))
                .toList();
        return fullNameMatches.size() == 1 ? fullNameMatches : List.of();
    }

    private void reject(Match match, String problem) {
        unpaired.add(new FileException(match.mask().getFile().file(), problem));
    }
}
