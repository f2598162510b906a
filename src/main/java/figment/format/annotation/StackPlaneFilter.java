package figment.format.annotation;

import figment.format.FileException;
import figment.format.ImportOption;
import figment.format.Reading;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Collects shapes that may be tied to a plane of a stack, and keeps those of the page that is imported. */
final class StackPlaneFilter {
    /** @param plane the 1-based slice or frame number, or 0 for a shape that applies to every plane */
    private record Entry(AnnotatedShape shape, int plane) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Set<Integer> planes = new HashSet<>();
    private boolean hasLaterSlice;
    private boolean hasLaterFrame;

    /** Adds a shape with its 1-based slice and frame numbers; 0 means that it is not tied to one. */
    void add(AnnotatedShape shape, int slice, int frame) {
        int plane = Math.max(slice, frame);
        entries.add(new Entry(shape, plane));
        if (plane > 0) planes.add(plane);
        hasLaterSlice |= slice > 1;
        hasLaterFrame |= frame > 1;
    }

    List<AnnotatedShape> selectShapes(Reading reading, Path file) {
        Optional<Integer> page = reading.getOption(ImportOption.PAGE).map(Integer::valueOf);
        if (hasLaterSlice && hasLaterFrame && (planes.size() > 1 || page.isPresent()))
            throw new FileException(
                    file, "has shapes on a stack with both slices and frames; export one plane with its shapes");
        if (page.isEmpty() && planes.size() > 1)
            throw new FileException(
                    file, "has shapes on " + planes.size() + " planes of a stack; select one with --page");
        List<AnnotatedShape> shapes = entries.stream()
                .filter(entry -> entry.plane() == 0 || entry.plane() == page.orElse(entry.plane()))
                .map(Entry::shape)
                .toList();
        if (shapes.isEmpty() && !entries.isEmpty())
            throw new FileException(file, "has shapes only on other planes than page " + page.orElseThrow());
        return shapes;
    }
}
