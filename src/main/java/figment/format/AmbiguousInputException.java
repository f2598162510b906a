package figment.format;

import java.nio.file.Path;
import java.util.List;

/** Thrown when a file has several valid interpretations and the {@link Reading} does not select one. */
public final class AmbiguousInputException extends FileException {
    private static final long serialVersionUID = 1;
    private static final int MAX_LISTED_CHOICES = 100;

    private final ImportOption option;
    private final transient List<String> choices;

    public AmbiguousInputException(Path file, String problem, ImportOption option, List<String> choices) {
        super(file, problem + " (" + formatChoices(choices) + ")");
        this.option = option;
        this.choices = List.copyOf(choices);
    }

    /** Returns the option that resolves the ambiguity. */
    public ImportOption getOption() {
        return option;
    }

    /** Returns the values of {@link #getOption()} that {@link Reading#with} accepts for this file. */
    public List<String> getChoices() {
        return choices;
    }

    private static String formatChoices(List<String> choices) {
        if (choices.size() <= MAX_LISTED_CHOICES) return String.join(", ", choices);
        return String.join(", ", choices.subList(0, 3)) + " ... " + choices.getLast();
    }
}
