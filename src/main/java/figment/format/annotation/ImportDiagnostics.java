package figment.format.annotation;

import figment.format.AmbiguousInputException;
import figment.format.FileException;
import figment.format.ImportOption;
import figment.format.Reading;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** State shared by the readers of one import: failures, warnings and the selected class. Not thread-safe. */
public final class ImportDiagnostics {
    private final List<FileException> failures = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Reading reading;
    private final Path path;
    private Optional<String> className;

    public ImportDiagnostics(Reading reading, Path path) {
        this.reading = reading;
        this.path = path;
        className = reading.getOption(ImportOption.LABEL)
                .filter(label -> !label.equals(Reading.ALL_LABELS) && !isPixelValue(label));
    }

    public Reading getReading() {
        return reading;
    }

    public Path getPath() {
        return path;
    }

    public Optional<String> getClassName() {
        return className;
    }

    public void setClassName(String name) {
        className = Optional.of(name);
    }

    public List<FileException> getFailures() {
        return List.copyOf(failures);
    }

    public List<String> getWarnings() {
        return List.copyOf(warnings);
    }

    public void recordWarning(String warning) {
        warnings.add(warning);
    }

    /**
     * Records a skipped file. An {@link AmbiguousInputException} is rethrown, because its option applies to all files.
     */
    public void recordFailure(FileException failure) {
        if (failure instanceof AmbiguousInputException ambiguity) throw ambiguity;
        failures.add(failure);
    }

    /** Like {@link #selectClass(Collection, Collection)}, for a format that has no list of classes. */
    public Predicate<String> selectClass(Collection<String> presentClasses) {
        return selectClass(presentClasses, List.of());
    }

    /**
     * Returns a predicate that accepts the foreground class names. Several present classes require
     * {@link ImportOption#LABEL}. Selecting a declared class that has no object gives empty masks.
     *
     * @param presentClasses the classes that have an object in at least one file
     * @param declaredClasses the classes that the files list, with or without objects
     */
    public Predicate<String> selectClass(Collection<String> presentClasses, Collection<String> declaredClasses) {
        Optional<String> label = reading.getOption(ImportOption.LABEL);
        Set<String> knownClasses = new LinkedHashSet<>(presentClasses);
        Optional<String> selectedClass = knownClasses.stream().findFirst().filter(_ -> knownClasses.size() == 1);
        knownClasses.addAll(declaredClasses);
        if (label.isPresent()) selectedClass = findClass(label.get(), knownClasses);
        if (selectedClass.isPresent()) {
            String name = selectedClass.get();
            if (!presentClasses.contains(name))
                recordWarning("No object has the class '" + name + "', so all masks are empty.");
            className = selectedClass.filter(_ -> !isPixelValue(name));
            return name::equals;
        }
        if (presentClasses.isEmpty()) {
            recordWarning("The annotations in " + path + " contain no object, so all masks are empty.");
            return _ -> true;
        }
        if (label.equals(Optional.of(Reading.ALL_LABELS))) return _ -> true;
        throw createAmbiguityException(
                label.map(name -> "has no class '" + name + "'").orElse("has several classes"),
                new LinkedHashSet<>(presentClasses));
    }

    /** Returns the name that equals {@code label}, or else the only one that equals it ignoring case. */
    public static Optional<String> findClass(String label, Collection<String> classNames) {
        if (classNames.contains(label)) return Optional.of(label);
        List<String> matches =
                classNames.stream().filter(label::equalsIgnoreCase).distinct().toList();
        return matches.stream().findFirst().filter(_ -> matches.size() == 1);
    }

    /** Returns whether {@code label} is a sample value or an {@code #rrggbb} color instead of a class name. */
    public static boolean isPixelValue(String label) {
        return label.matches("\\d+|#\\p{XDigit}{6}");
    }

    public AmbiguousInputException createAmbiguityException(String problem, Collection<String> classNames) {
        List<String> choices = Stream.concat(classNames.stream(), Stream.of(Reading.ALL_LABELS))
                .toList();
        return new AmbiguousInputException(path, problem, ImportOption.LABEL, choices);
    }
}
