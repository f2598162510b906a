package figment.engine.setting;

import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Immutable setting values. {@code overrides} maps the key of each non-default setting to its formatted value. A method
 * ignores unsupported keys.
 */
public record Settings(SortedMap<String, String> overrides) {
    public static final Settings DEFAULT = new Settings(new TreeMap<>());

    public Settings {
        overrides = Collections.unmodifiableSortedMap(new TreeMap<>(overrides));
    }

    /**
     * Parses values from the command line or a file.
     *
     * @throws IllegalArgumentException if a key is not in {@code supportedSettings}, or a value is invalid
     */
    public static Settings parse(Map<String, String> texts, Collection<Setting<?>> supportedSettings) {
        Settings settings = DEFAULT;
        for (Map.Entry<String, String> entry : texts.entrySet()) {
            Setting<?> setting = supportedSettings.stream()
                    .filter(candidate -> candidate.key().equals(entry.getKey()))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("there is no setting '" + entry.getKey()
                            + "'; choose from "
                            + supportedSettings.stream().map(Setting::key).collect(Collectors.joining(", "))));
            settings = settings.withText(setting, entry.getValue());
        }
        return settings;
    }

    public <T> T get(Setting<T> setting) {
        String text = overrides.get(setting.key());
        return text == null ? setting.defaultValue() : setting.parse(text);
    }

    /** Returns a copy with one setting changed, after validating {@code value}. */
    public <T> Settings with(Setting<T> setting, T value) {
        return withText(setting, Setting.formatValue(value));
    }

    public Settings withText(Setting<?> setting, String text) {
        Object value = setting.parse(text);
        SortedMap<String, String> copy = new TreeMap<>(overrides);
        if (value.equals(setting.defaultValue())) copy.remove(setting.key());
        else copy.put(setting.key(), Setting.formatValue(value));
        return new Settings(copy);
    }
}
