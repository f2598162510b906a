package figment.format;

import com.fasterxml.jackson.annotation.JsonValue;
import figment.engine.Example;
import figment.image.Mask;
import figment.image.ops.RunLengthRegion;
import java.util.List;

/** The rule that splits a binary mask into instances. */
public enum Grouping {
    /** The whole mask is one instance, even if occlusion splits it into several connected components. */
    ONE("one"),
    /** Each 8-connected component is an instance. */
    PARTS("parts");

    private static final int MAX_SAMPLED_EXAMPLES = 50;

    /** A mask is multi-instance if its largest component covers less than this fraction of its area. */
    private static final double MIN_DOMINANT_COMPONENT_FRACTION = 0.8;

    /** The fraction of multi-instance masks from which {@link #PARTS} is inferred. */
    private static final double MIN_MULTI_INSTANCE_FRACTION = 0.2;

    private final String id;

    Grouping(String id) {
        this.id = id;
    }

    /** Infers the grouping from evenly spaced examples. Returns {@link #PARTS} if none has a non-empty mask. */
    public static Grouping inferFrom(List<? extends Example> examples) {
        int nonEmptyCount = 0;
        int multiInstanceCount = 0;
        for (int i = 0; i < examples.size(); i += Math.ceilDiv(examples.size(), MAX_SAMPLED_EXAMPLES)) {
            try {
                RunLengthRegion foreground = RunLengthRegion.of(examples.get(i).mask());
                long foregroundArea = foreground.area();
                if (foregroundArea == 0) continue;
                nonEmptyCount++;
                if (foreground.findConnectedComponents().stream()
                        .allMatch(component -> component.area() < MIN_DOMINANT_COMPONENT_FRACTION * foregroundArea))
                    multiInstanceCount++;
            } catch (FileException _) {
                // Skip an unreadable mask; the operation that requires it reports the error.
            }
        }
        return multiInstanceCount >= MIN_MULTI_INSTANCE_FRACTION * nonEmptyCount ? PARTS : ONE;
    }

    /** Returns the instances in {@code mask}, or an empty list if the mask is empty. */
    public List<RunLengthRegion> objectsIn(Mask mask) {
        RunLengthRegion foreground = RunLengthRegion.of(mask);
        return this == PARTS || foreground.area() == 0 ? foreground.findConnectedComponents() : List.of(foreground);
    }

    /** Returns the identifier used in stored files and on the command line. */
    @JsonValue
    public String id() {
        return id;
    }
}
