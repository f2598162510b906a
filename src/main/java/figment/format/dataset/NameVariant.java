package figment.format.dataset;

import java.util.List;
import java.util.stream.Stream;

/**
 * The words that a mask's path adds to its image's path. The masks of one variant are one kind of file, such as all
 * {@code NAME_cp_masks.png}.
 *
 * @param directoryWords the words of the mask's directories that those of the image lack
 * @param prefixWords the words before the image's name, with {@link NameWords#NUMBER} for each number
 * @param suffixWords the words after the image's name, likewise
 */
record NameVariant(List<String> directoryWords, List<String> prefixWords, List<String> suffixWords) {
    static final NameVariant IDENTICAL = new NameVariant(List.of(), List.of(), List.of());

    /** The kinds of file, in order of precedence. */
    enum Kind {
        MASK,
        UNKNOWN,
        AUXILIARY,
        VISUALIZATION
    }

    List<String> getNameWords() {
        return Stream.concat(prefixWords.stream(), suffixWords.stream()).toList();
    }

    List<String> getWords() {
        return Stream.concat(directoryWords.stream(), getNameWords().stream()).toList();
    }

    Kind getKind() {
        List<String> words = getWords();
        if (NameWords.isVisualization(words)) return Kind.VISUALIZATION;
        if (words.stream().anyMatch(NameWords::isAuxiliaryWord)) return Kind.AUXILIARY;
        return words.isEmpty() || words.stream().anyMatch(NameWords::isMaskWord) ? Kind.MASK : Kind.UNKNOWN;
    }

    /** Returns whether the file name adds nothing but words such as {@code mask} to the image's name. */
    boolean addsOnlyRoleWords() {
        return getNameWords().stream().allMatch(NameWords::isRoleWord);
    }

    boolean isNumbered() {
        return prefixWords.contains(NameWords.NUMBER) || suffixWords.contains(NameWords.NUMBER);
    }

    /** Returns the variant without a number after a mask word: {@code a_mask_1} continues {@code a_mask}. */
    NameVariant withoutInstanceNumber() {
        int count = suffixWords.size();
        return count >= 2
                        && suffixWords.getLast().equals(NameWords.NUMBER)
                        && NameWords.isMaskWord(suffixWords.get(count - 2))
                ? new NameVariant(directoryWords, prefixWords, suffixWords.subList(0, count - 1))
                : this;
    }
}
