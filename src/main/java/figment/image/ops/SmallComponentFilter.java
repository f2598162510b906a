package figment.image.ops;

import figment.image.Label;
import figment.image.Mask;
import figment.image.RunLengthMask;
import figment.image.Size;
import figment.image.Trimap;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Removes small connected components from a mask and fills small holes. */
public final class SmallComponentFilter {
    /** Minimum area of a component or hole, as a fraction of the largest component's area. */
    private static final double MIN_AREA_FRACTION = 0.05;

    private SmallComponentFilter() {}

    /** Returns the filtered mask. Components and holes that contain a scribble are retained. */
    public static Mask apply(Mask mask, Trimap scribbles, Job job) {
        job.reportProgress("Removing small components", 0);
        List<RunLengthRegion> components = RunLengthRegion.of(mask).findConnectedComponents();
        double minArea = MIN_AREA_FRACTION
                * components.stream().mapToLong(RunLengthRegion::area).max().orElse(0);
        Mask background = filterAndInvert(mask.size(), components, minArea, scribbles);
        job.reportProgress("Filling small holes", 0.5);
        return filterAndInvert(
                        mask.size(), RunLengthRegion.of(background).findConnectedComponents(), minArea, scribbles)
                .materialize(job);
    }

    /** Returns the complement of the components that reach {@code minArea} or contain a scribble. */
    private static Mask filterAndInvert(Size size, List<RunLengthRegion> components, double minArea, Trimap scribbles) {
        List<RunLengthRegion.Run> retainedRuns = components.stream()
                .filter(component -> component.area() >= minArea || containsScribble(component, scribbles))
                .flatMap(component -> component.runs().stream())
                .toList();
        // An extra transition at pixel 0 inverts the mask.
        int[] transitions = IntStream.concat(
                        IntStream.of(0),
                        Arrays.stream(RunLengthMask.of(size, retainedRuns).transitions()))
                .toArray();
        return Mask.where(new RunLengthMask(size, transitions));
    }

    private static boolean containsScribble(RunLengthRegion component, Trimap scribbles) {
        return component.runs().stream()
                .anyMatch(run -> IntStream.range(run.from(), run.to())
                        .anyMatch(x -> scribbles.get(x, run.y()) != Label.UNKNOWN.value()));
    }
}
