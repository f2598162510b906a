package figment.format.dataset;

import figment.format.NamedFile;
import figment.format.dataset.NameMatcher.Match;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Selects the masks among several kinds of files that are named after the same images. */
final class VariantSelector {
    /** Bounds the comparisons if a dataset has a variant for each file. */
    private static final int MAX_COMPARED_VARIANTS = 16;

    private final Map<NameVariant, List<Match>> matchesByVariant;
    private final boolean isSelectedByName;

    /** @param requestedName if some but not all variants contain the words of this name, only those are considered */
    VariantSelector(List<Match> matches, String requestedName) {
        matchesByVariant = matches.stream()
                .filter(match -> match.variant().getKind() != NameVariant.Kind.VISUALIZATION)
                .collect(Collectors.groupingBy(
                        match -> match.variant().withoutInstanceNumber(), LinkedHashMap::new, Collectors.toList()));
        List<String> requestedWords = NameWords.split(requestedName);
        Predicate<NameVariant> isRequested = variant -> variant.getWords().containsAll(requestedWords);
        isSelectedByName = matchesByVariant.keySet().stream().anyMatch(isRequested)
                && matchesByVariant.keySet().removeIf(isRequested.negate());
        removeLowerRankedDirectories();
    }

    boolean isSelectedByName() {
        return isSelectedByName;
    }

    /**
     * Returns the matches of the preferred variants. Several entries are alternatives or classes, between which only
     * the user can decide; each key is then the words that distinguish its files.
     */
    Map<String, List<Match>> select() {
        List<NameVariant> preferred = findPreferredVariants();
        Set<NamedFile> coveredImages = new HashSet<>();
        List<Match> selected = new ArrayList<>();
        for (NameVariant variant : preferred) {
            if (!addIfDisjoint(variant, coveredImages, selected)) return groupByDistinctWords(preferred);
            if (!variant.addsOnlyRoleWords()
                    && !variant.getNameWords().equals(preferred.getFirst().getNameWords()))
                return groupByDistinctWords(preferred);
        }
        // A variant that covers only other images is another spelling, such as b_mask.png beside a.png.
        for (NameVariant variant : matchesByVariant.keySet()) {
            if (variant.addsOnlyRoleWords()
                    && variant.getKind() != NameVariant.Kind.AUXILIARY
                    && !extendsImageDirectory(variant)) addIfDisjoint(variant, coveredImages, selected);
        }
        return Map.of("", selected);
    }

    /** Returns whether the variant is like {@code dog-agility/0.png} for the image {@code dog/0.jpg}. */
    private boolean extendsImageDirectory(NameVariant variant) {
        return !variant.directoryWords().stream().allMatch(NameWords::isRoleWord)
                && !NameWords.splitDirectory(NameWords.getDirectory(
                                getMatches(variant).getFirst().image().name()))
                        .isEmpty();
    }

    private boolean addIfDisjoint(NameVariant variant, Set<NamedFile> coveredImages, List<Match> selected) {
        List<Match> matches = getMatches(variant);
        if (matches.stream().map(Match::image).anyMatch(coveredImages::contains)) return false;
        matches.forEach(match -> coveredImages.add(match.image()));
        return selected.addAll(matches);
    }

    private List<Match> getMatches(NameVariant variant) {
        return matchesByVariant.getOrDefault(variant, List.of());
    }

    private void removeLowerRankedDirectories() {
        int bestRank = matchesByVariant.keySet().stream()
                .mapToInt(this::getDirectoryRank)
                .filter(rank -> rank >= 0)
                .min()
                .orElse(-1);
        matchesByVariant.keySet().removeIf(variant -> getDirectoryRank(variant) > bestRank);
    }

    private int getDirectoryRank(NameVariant variant) {
        return MaskDirectories.getRank(getMatches(variant).getFirst().mask().getDirectory());
    }

    /** Returns the variants of the best kind, except those that add words to a shorter one. */
    private List<NameVariant> findPreferredVariants() {
        NameVariant.Kind bestKind = matchesByVariant.keySet().stream()
                .map(NameVariant::getKind)
                .min(Comparator.naturalOrder())
                .orElse(NameVariant.Kind.MASK);
        List<NameVariant> variants = matchesByVariant.keySet().stream()
                .filter(variant -> variant.getKind() == bestKind)
                .toList();
        List<List<String>> shortestWordLists = variants.stream()
                .map(NameVariant::getWords)
                .sorted(Comparator.comparingInt(List::size))
                .limit(MAX_COMPARED_VARIANTS)
                .toList();
        return variants.stream()
                .filter(variant -> shortestWordLists.stream()
                        .noneMatch(words -> words.size() < variant.getWords().size()
                                && variant.getWords().containsAll(words)))
                .sorted(Comparator.comparing(NameVariant::addsOnlyRoleWords).reversed())
                .toList();
    }

    private Map<String, List<Match>> groupByDistinctWords(Collection<NameVariant> variants) {
        Set<String> sharedWords = new HashSet<>(variants.iterator().next().getWords());
        variants.forEach(variant -> sharedWords.retainAll(variant.getWords()));
        sharedWords.add(NameWords.NUMBER);
        Map<String, List<Match>> matchesByName = new LinkedHashMap<>();
        for (NameVariant variant : variants) {
            String name = variant.getWords().stream()
                    .filter(word -> !sharedWords.contains(word))
                    .distinct()
                    .collect(Collectors.joining("_"));
            matchesByName.computeIfAbsent(name, _ -> new ArrayList<>()).addAll(getMatches(variant));
        }
        return matchesByName;
    }
}
