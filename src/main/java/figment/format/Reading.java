package figment.format;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Immutable import options, which resolve files that have several valid interpretations. */
public record Reading(Map<ImportOption, String> options) {
    /** No options set: every interpretation is inferred, or reported by {@link AmbiguousInputException}. */
    public static final Reading UNDECIDED = new Reading(Map.of());

    /** The {@link ImportOption#LABEL} value that selects all classes as foreground. */
    public static final String ALL_LABELS = "all";

    public Reading {
        options = Map.copyOf(options);
    }

    /** Returns a copy with {@code option} set to {@code value}. */
    public Reading with(ImportOption option, String value) {
        Map<ImportOption, String> updatedOptions = new HashMap<>(options);
        updatedOptions.put(option, value);
        return new Reading(updatedOptions);
    }

    /** Returns a copy in which {@code option} is not set. */
    public Reading without(ImportOption option) {
        Map<ImportOption, String> updatedOptions = new HashMap<>(options);
        updatedOptions.remove(option);
        return new Reading(updatedOptions);
    }

    public Optional<String> getOption(ImportOption option) {
        return Optional.ofNullable(options.get(option));
    }

    public PageChannelSelection getPageChannelSelection() {
        return PageChannelSelection.UNSPECIFIED.withOverrides(this);
    }
}
