package figment.studio.model;

import figment.format.NamedFile;
import figment.project.AnnotationStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/**
 * The filter and sort order of the image list.
 *
 * @param text case-insensitive substring that an image's name must contain
 */
public record ImageListQuery(String text, Filter filter, Order order) {
    public static final ImageListQuery ALL = new ImageListQuery("", Filter.ALL, Order.SUGGESTED);

    /** The minimum expected IoU of a high-confidence prediction. */
    public static final double HIGH_CONFIDENCE_THRESHOLD = 0.85;

    /** Filters and stably sorts {@code entries}, which must be in name order. */
    public List<NamedFile> selectEntries(List<NamedFile> entries, ImageStatusLookup lookup) {
        String searchText = text.strip().toLowerCase(Locale.ROOT);
        Comparator<NamedFile> unfinishedFirst =
                Comparator.comparing(entry -> !lookup.getStatus(entry).needsReview());
        Comparator<NamedFile> comparator = switch (order) {
            case SUGGESTED, NAME -> (_, _) -> 0;
            case UNFINISHED_FIRST -> unfinishedFirst;
            case LOWEST_CONFIDENCE_FIRST ->
                unfinishedFirst.thenComparingDouble(
                        entry -> lookup.getConfidence(entry).orElse(2));
            case HIGHEST_CONFIDENCE_FIRST ->
                unfinishedFirst.thenComparingDouble(
                        entry -> -lookup.getConfidence(entry).orElse(-1));
        };
        return entries.stream()
                .filter(entry -> entry.name().toLowerCase(Locale.ROOT).contains(searchText))
                .filter(entry -> filter.matches(lookup.getStatus(entry), lookup.getConfidence(entry)))
                .sorted(comparator)
                .toList();
    }

    /** A condition on annotation status and confidence. */
    public enum Filter {
        ALL,
        TO_DO,
        /** Includes predictions whose confidence is unknown. */
        LOW_CONFIDENCE,
        HIGH_CONFIDENCE,
        EDITED,
        ACCEPTED,
        BULK,
        SKIPPED;

        boolean matches(AnnotationStatus status, OptionalDouble confidence) {
            boolean highConfidence = confidence.orElse(0) >= HIGH_CONFIDENCE_THRESHOLD;
            return switch (this) {
                case ALL -> true;
                case TO_DO -> status.needsReview();
                case LOW_CONFIDENCE -> status == AnnotationStatus.PREDICTED && !highConfidence;
                case HIGH_CONFIDENCE -> status == AnnotationStatus.PREDICTED && highConfidence;
                case EDITED -> status == AnnotationStatus.EDITED;
                case ACCEPTED -> status.isAccepted();
                case BULK -> status == AnnotationStatus.BULK;
                case SKIPPED -> status == AnnotationStatus.SKIPPED;
            };
        }
    }

    /**
     * Sort order, with ties in name order. A review decision advances down the list, except with {@link #SUGGESTED}.
     */
    public enum Order {
        /** Name order. A review decision advances to the image that active learning suggests. */
        SUGGESTED,
        NAME,
        UNFINISHED_FIRST,
        LOWEST_CONFIDENCE_FIRST,
        HIGHEST_CONFIDENCE_FIRST
    }
}
