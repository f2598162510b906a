package figment.format.dataset;

import figment.format.NamedFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Splits file names into lowercase words, and classifies the words. Pairing infers which words a dataset adds to its
 * image names; the vocabulary only ranks the alternatives and rejects doubtful ones.
 */
final class NameWords {
    /** Stands for any number in a {@link NameVariant}. */
    static final String NUMBER = "#";

    private static final Pattern WORD =
            Pattern.compile("\\p{Lu}?[\\p{Ll}\\p{M}]+|\\p{Lu}+(?!\\p{Ll})|\\d+|[\\p{L}\\p{M}\\p{N}\\p{So}&&\\D]+");

    private static final Set<String> MASK_WORDS = toSet("mask masks label labels labeled labelled gt truth groundtruth"
            + " seg segs segmentation segmentations segmented annotation annotations ann anno manual lesion roi rois"
            + " pedmasks segmentationclass segmentationclasspng figure");

    /** Words that accompany a mask word without changing its meaning, as in {@code ground_truth}. */
    private static final Set<String> FILLER_WORDS = toSet("ground class ped png jpeg ids set json man");

    private static final Set<String> IMAGE_WORDS = toSet("image images img imgs im rgb jpegimages pngimages photo"
            + " photos frame frames raw input inputs original orig");

    /** Words for files that tools write in addition to the class mask. */
    private static final Set<String> AUXILIARY_WORDS = toSet("color colour instance instances inst object"
            + " segmentationobject trimap trimaps outline outlines flows output probabilities uncertainty");

    private static final Set<String> VISUALIZATION_WORDS = toSet("viz visualization visualizations visualisation"
            + " visualisations visualized visualised overlay overlays preview previews");

    /** Words for label images that are not ground truth. */
    private static final Set<String> UNVERIFIED_WORDS =
            toSet("stroke strokes scribble scribbles lasso lassos pred preds predicted prediction predictions");

    private NameWords() {}

    private static Set<String> toSet(String words) {
        return Set.of(words.split(" "));
    }

    /** Returns the words' positions. Words end at separators, between letters and digits, and in camel case. */
    static List<MatchResult> findWords(String text) {
        return WORD.matcher(text).results().toList();
    }

    static List<String> split(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> toLowerCase(word.group()))
                .toList();
    }

    /**
     * Returns the words of a directory path that identify it: all but the role words, such as {@code images} and
     * {@code masks}. A number is joined to the preceding word, so that {@code run_1} and {@code day_1} share nothing.
     */
    static List<String> splitDirectory(String path) {
        List<String> identifiers = new ArrayList<>();
        for (String directory : path.split("/", -1)) {
            boolean followsIdentifier = false;
            for (String word : split(directory)) {
                boolean isIdentifier = !isRoleWord(word) && !IMAGE_WORDS.contains(word);
                if (isNumber(word) && followsIdentifier) identifiers.add(identifiers.removeLast() + word);
                else if (isIdentifier) identifiers.add(normalizeSplit(word));
                followsIdentifier = isIdentifier && !isNumber(word);
            }
        }
        return identifiers.stream().distinct().toList();
    }

    private static String normalizeSplit(String word) {
        return switch (word) {
            case "training" -> "train";
            case "valid", "validation" -> "val";
            case "testing" -> "test";
            default -> word;
        };
    }

    /** Returns the last of {@code words} that names a dataset split, without its year: train, val or test. */
    static Optional<String> findSplit(List<String> words) {
        return words.reversed().stream()
                .map(word -> normalizeSplit(removeDigits(word)))
                .filter(word -> word.equals("train") || word.equals("val") || word.equals("test"))
                .findFirst();
    }

    static String removeDigits(String word) {
        int end = word.length();
        while (end > 0 && Character.isDigit(word.charAt(end - 1))) end--;
        return word.substring(0, end);
    }

    static boolean isNumber(String word) {
        return Character.isDigit(word.charAt(0));
    }

    static boolean isMaskWord(String word) {
        return MASK_WORDS.contains(word);
    }

    /** Returns whether {@code word} only says that a file is a mask, and nothing about its content. */
    static boolean isRoleWord(String word) {
        return MASK_WORDS.contains(word) || FILLER_WORDS.contains(word);
    }

    static boolean isUnverifiedLabelWord(String word) {
        return UNVERIFIED_WORDS.contains(word);
    }

    static boolean isImageWord(String word) {
        return IMAGE_WORDS.contains(word);
    }

    static boolean isAuxiliaryWord(String word) {
        return AUXILIARY_WORDS.contains(word);
    }

    /** {@code vis} alone is not sufficient, because it also abbreviates visible light. */
    static boolean isVisualization(Collection<String> words) {
        return words.stream().anyMatch(VISUALIZATION_WORDS::contains)
                || (words.contains("vis") && words.stream().anyMatch(MASK_WORDS::contains));
    }

    /** Returns the file name without directory or extension. */
    static String getBaseName(NamedFile file) {
        return removeDirectory(file.stem());
    }

    static String removeDirectory(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Returns the directory part of {@code path}, with its trailing slash, or an empty string. */
    static String getDirectory(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    static String toLowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
