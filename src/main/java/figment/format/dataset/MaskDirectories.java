package figment.format.dataset;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The conventional names of mask directories, and their precedence where a dataset has several. */
final class MaskDirectories {
    private static final List<String> NAMES = List.of(
            "masks",
            "mask",
            "figure_ground",
            "segmentationclass",
            "segmentationclasspng",
            "pedmasks",
            "ground_truth",
            "groundtruth",
            "gt",
            "labels",
            "annotations",
            "segmentationobject",
            "trimaps");

    /** Matches a name alone or as the last word of a directory: {@code masks}, {@code train_masks}. */
    private static final Pattern NAME_PATTERN = Pattern.compile("(?:^|[-_ /])(" + String.join("|", NAMES) + ")(?=/)");

    private MaskDirectories() {}

    /** Returns the precedence of the mask directory in the relative {@code path}, from 0, or -1 if it has none. */
    static int getRank(String path) {
        int rank = -1;
        Matcher matcher = NAME_PATTERN.matcher(NameWords.toLowerCase(NameWords.getDirectory(path)));
        while (matcher.find()) rank = Math.max(rank, NAMES.indexOf(matcher.group(1)));
        return rank;
    }
}
