package figment.format.dataset;

import figment.image.Label;
import java.util.Arrays;
import java.util.Set;

/** A mapping from the values of a grayscale or palette trimap to labels. */
enum TrimapConvention {
    /** 0 background, 255 foreground, gray unknown. GrabCut lassos and Figment's box tool also use 64 for background. */
    MATTING("matting"),
    /** 0 background, 1 foreground, 2 and 3 unknown. */
    OPENCV("opencv"),
    /** Oxford-IIIT Pet: 1 foreground, 2 background, 3 unknown. */
    PET("pet"),
    /** Pascal VOC: 0 background, a class index foreground, 255 unknown. */
    VOC("voc");

    private static final int LASSO_BACKGROUND = 64;
    private static final int WHITE = 255;

    private final String id;

    TrimapConvention(String id) {
        this.id = id;
    }

    /** Returns the convention with the given {@link #id()}, ignoring case. */
    static TrimapConvention fromId(String id) {
        return Arrays.stream(values())
                .filter(convention -> convention.id.equalsIgnoreCase(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("unknown trimap convention '" + id + "'"));
    }

    /** Returns the option value that selects this convention. */
    String id() {
        return id;
    }

    /** Returns whether a trimap with exactly these distinct values can follow this convention. */
    boolean isConsistentWith(Set<Integer> values) {
        return switch (this) {
            // Soft brushes produce all gray levels, but small values without midtones are class indices.
            case MATTING ->
                values.stream().noneMatch(TrimapConvention::isClassIndex)
                        || values.stream().anyMatch(value -> value >= LASSO_BACKGROUND && value < WHITE);
            case OPENCV -> Set.of(0, 1, 2, 3).containsAll(values);
            case PET -> Set.of(1, 2, 3).containsAll(values);
            case VOC ->
                values.stream().allMatch(value -> value < LASSO_BACKGROUND || value == WHITE)
                        && (values.contains(WHITE) || !OPENCV.isConsistentWith(values));
        };
    }

    static boolean isClassIndex(int value) {
        return value > 0 && value < LASSO_BACKGROUND;
    }

    Label toLabel(int value) {
        return switch (this) {
            case MATTING ->
                value == LASSO_BACKGROUND
                        ? Label.OUTSIDE
                        : value < 16 ? Label.BACKGROUND : value >= 240 ? Label.OBJECT : Label.UNKNOWN;
            case OPENCV -> value == 0 ? Label.BACKGROUND : value == 1 ? Label.OBJECT : Label.UNKNOWN;
            case PET -> value == 2 ? Label.BACKGROUND : value == 1 ? Label.OBJECT : Label.UNKNOWN;
            case VOC -> value == 0 ? Label.BACKGROUND : value == WHITE ? Label.UNKNOWN : Label.OBJECT;
        };
    }
}
