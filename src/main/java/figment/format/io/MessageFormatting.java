package figment.format.io;

import java.util.List;

/** Formats counts and lists for user-facing messages. */
public final class MessageFormatting {
    private static final int MAX_LISTED_NAMES = 3;

    private MessageFormatting() {}

    /** Returns the count with a pluralized noun: "1 image", "2 images". */
    public static String formatCount(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Joins the first {@value #MAX_LISTED_NAMES} names, and appends the number of remaining ones. */
    public static String abbreviateList(List<String> names) {
        String listedNames = String.join(", ", names.subList(0, Math.min(MAX_LISTED_NAMES, names.size())));
        return names.size() <= MAX_LISTED_NAMES
                ? listedNames
                : listedNames + " and " + (names.size() - MAX_LISTED_NAMES) + " more";
    }
}
