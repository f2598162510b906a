package figment.format.dataset;

import figment.format.NamedFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Indexes images by their names without a prefix or suffix that does not identify them: one that all images of a
 * directory share, such as {@code _training}, or one that only says that they are images, such as {@code img_}.
 */
final class ImageAffixes {
    private static final int MAX_AFFIX_WORDS = 4;

    private final ImageNameIndex index;

    ImageAffixes(List<NamedFile> images) {
        index = new ImageNameIndex(images);
        images.stream()
                .collect(Collectors.groupingBy(image -> NameWords.getDirectory(image.name())))
                .values()
                .forEach(this::addDirectory);
    }

    ImageNameIndex getIndex() {
        return index;
    }

    private void addDirectory(List<NamedFile> images) {
        String firstName = NameWords.getBaseName(images.getFirst());
        int prefixLength = images.size() > 1 ? firstName.length() : 0;
        int suffixLength = prefixLength;
        for (NamedFile image : images) {
            String name = NameWords.getBaseName(image);
            while (!name.regionMatches(0, firstName, 0, prefixLength)) prefixLength--;
            while (!name.endsWith(firstName.substring(firstName.length() - suffixLength))) suffixLength--;
        }
        for (NamedFile image : images) addImage(image, prefixLength, suffixLength);
    }

    private void addImage(NamedFile image, int sharedPrefixLength, int sharedSuffixLength) {
        String name = NameWords.getBaseName(image);
        List<MatchResult> words = NameWords.findWords(name);
        Set<String> keys = new HashSet<>();
        for (int first = 0; first < Math.min(words.size(), MAX_AFFIX_WORDS + 1); first++) {
            // A number in a prefix identifies a slide or a video, even if all images share it.
            if (first > 0 && NameWords.isNumber(words.get(first - 1).group())) break;
            int start = first == 0 ? 0 : words.get(first).start();
            if (start > sharedPrefixLength && !isGeneric(name.substring(0, start))) continue;
            for (int last = Math.max(first, words.size() - 1 - MAX_AFFIX_WORDS); last < words.size(); last++) {
                int end = last == words.size() - 1
                        ? name.length()
                        : words.get(last).end();
                boolean isAtSeparator =
                        end == name.length() || words.get(last + 1).start() > end;
                if (isAtSeparator && (name.length() - end <= sharedSuffixLength || isGeneric(name.substring(end))))
                    keys.add(name.substring(start, end));
            }
        }
        keys.remove(name);
        keys.forEach(key -> index.add(key, image));
    }

    /** Returns whether each part of {@code affix} has an image word, as {@code _leftImg8bit} does. */
    private static boolean isGeneric(String affix) {
        return Stream.of(affix.split("[-_. ]+"))
                .map(NameWords::split)
                .allMatch(words -> words.isEmpty()
                        || (!NameWords.isNumber(words.getLast())
                                && words.stream().anyMatch(NameWords::isImageWord)));
    }

    /**
     * Returns whether a mask's affixes may replace those of {@code image} around {@code key}. Those of one side must
     * only state the file's role: {@code cat_1} and {@code dog_1} are different subjects.
     *
     * @param isOneToOne whether every image and every mask of the dataset has a counterpart
     */
    static boolean areInterchangeable(NamedFile image, String key, NameVariant maskAffixes, boolean isOneToOne) {
        String name = NameWords.getBaseName(image);
        int start = 0;
        while (start < name.length() && !name.regionMatches(true, start, key, 0, key.length())) start++;
        String imageAffixes =
                name.substring(0, start) + "_" + name.substring(Math.min(name.length(), start + key.length()));
        List<String> imageWords = NameWords.split(imageAffixes);
        List<String> maskWords = new ArrayList<>(maskAffixes.getNameWords());
        maskWords.removeAll(imageWords);
        if (imageWords.stream().noneMatch(NameWords::isNumber)) maskWords.removeIf(NameWords.NUMBER::equals);
        if (maskWords.stream().allMatch(NameWords::isRoleWord)) return true;
        return isGeneric(imageAffixes)
                && (isOneToOne
                        || maskWords.stream().anyMatch(NameWords::isMaskWord)
                        || NameWords.isVisualization(maskWords));
    }
}
