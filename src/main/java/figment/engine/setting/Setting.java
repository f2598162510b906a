package figment.engine.setting;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The definition of one user setting of a method.
 *
 * @param key the name in files and on the command line
 * @param name the display name
 * @param defaultValue an {@code Integer}, {@code Double}, {@code Boolean} or enum constant
 * @param requiresTraining whether a change takes effect only after retraining
 */
public record Setting<T>(
        String key, String name, String help, T defaultValue, Domain<T> domain, boolean requiresTraining) {
    public static Setting<Integer> ofInt(String key, String name, String help, int defaultValue, int min, int max) {
        return new Setting<>(key, name, help, defaultValue, new Range<>(min, max, Integer::valueOf), false);
    }

    public static Setting<Double> ofDouble(
            String key, String name, String help, double defaultValue, double min, double max) {
        return new Setting<>(key, name, help, defaultValue, new Range<>(min, max, Double::valueOf), false);
    }

    public static Setting<Boolean> ofBoolean(String key, String name, String help, boolean defaultValue) {
        return new Setting<>(key, name, help, defaultValue, new Choice<>(List.of(true, false)), false);
    }

    public static <E extends Enum<E>> Setting<E> ofEnum(String key, String name, String help, E defaultValue) {
        return new Setting<>(
                key,
                name,
                help,
                defaultValue,
                new Choice<>(List.of(defaultValue.getDeclaringClass().getEnumConstants())),
                false);
    }

    /** Returns a copy with {@code requiresTraining} set. */
    public Setting<T> requiringTraining() {
        return new Setting<>(key, name, help, defaultValue, domain, true);
    }

    /** Formats a value as it appears in files and on the command line. */
    public static String formatValue(Object value) {
        return value.toString().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /**
     * Parses and validates a value.
     *
     * @throws IllegalArgumentException if the value is outside the domain, with a message that describes the domain
     */
    public T parse(String text) {
        try {
            return domain.parse(text.strip());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(key + " must be " + domain + ", not '" + text + "'", e);
        }
    }

    /** The valid values of a setting. {@code toString} returns a phrase that can follow "must be". */
    public sealed interface Domain<T> {
        T parse(String text);
    }

    /** The numbers in [min, max]. */
    public record Range<T extends Comparable<T>>(T min, T max, Function<String, T> parser) implements Domain<T> {
        @Override
        public T parse(String text) {
            T value = parser.apply(text);
            if (value.compareTo(min) < 0 || value.compareTo(max) > 0) throw new IllegalArgumentException(text);
            return value;
        }

        @Override
        public String toString() {
            return (min instanceof Integer ? "an integer" : "a number") + " from " + min + " to " + max;
        }
    }

    /** An enumerated set of values. */
    public record Choice<T>(List<T> values) implements Domain<T> {
        @Override
        public T parse(String text) {
            return values.stream()
                    .filter(value -> formatValue(value).equals(formatValue(text)))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(text));
        }

        @Override
        public String toString() {
            return values.stream().map(Setting::formatValue).collect(Collectors.joining(" or "));
        }
    }
}
