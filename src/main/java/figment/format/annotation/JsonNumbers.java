package figment.format.annotation;

import java.util.Arrays;
import tools.jackson.databind.JsonNode;

/**
 * Reads numbers from JSON trees. A null, missing or non-finite number throws {@link IllegalArgumentException}, whereas
 * Jackson's conversions would give 0.
 */
final class JsonNumbers {
    private static final int MAX_QUOTED_LENGTH = 40;

    private JsonNumbers() {}

    /** Accepts a number, or a string that contains one, as some converters write. */
    static double parseNumber(JsonNode node, String key) {
        double value = node.isNumber() || (node.isString() && !node.asString().isBlank())
                ? node.asDouble(Double.NaN)
                : Double.NaN;
        if (Double.isFinite(value)) return value;
        throw createException(node, key, "a finite number");
    }

    static double parseProperty(JsonNode parent, String key) {
        return parseNumber(parent.path(key), key);
    }

    static double[] parseArray(JsonNode array, String key) {
        return requireArray(array, key)
                .valueStream()
                .mapToDouble(node -> parseNumber(node, key))
                .toArray();
    }

    static int[] parseIntegers(JsonNode array, String key) {
        return requireArray(array, key)
                .valueStream()
                .mapToInt(node -> parseInteger(node, key))
                .toArray();
    }

    static int parseInteger(JsonNode node, String key) {
        double value = parseNumber(node, key);
        if (value != (int) value) throw createException(node, key, "an integer");
        return (int) value;
    }

    /** Flattens an array of {@code [x, y]} pairs. */
    static double[] parsePoints(JsonNode array, String key) {
        return parsePoints(array, key, 2);
    }

    /** Flattens an array of points with up to {@code maxDimensions} coordinates to x, y pairs. */
    static double[] parsePoints(JsonNode array, String key, int maxDimensions) {
        return requireArray(array, key)
                .valueStream()
                .flatMapToDouble(point -> {
                    if (!point.isArray() || point.size() < 2 || point.size() > maxDimensions)
                        throw createException(point, key, "an [x, y] pair");
                    return Arrays.stream(parseArray(point, key), 0, 2);
                })
                .toArray();
    }

    static JsonNode requireArray(JsonNode node, String key) {
        if (!node.isArray()) throw createException(node, key, "an array");
        return node;
    }

    private static IllegalArgumentException createException(JsonNode node, String key, String expected) {
        if (node.isMissingNode()) return new IllegalArgumentException("'" + key + "' is missing");
        String text = node.toString();
        String excerpt = text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text;
        return new IllegalArgumentException("'" + key + "' has " + excerpt + " where " + expected + " is required");
    }
}
