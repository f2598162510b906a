package figment.image.ops;

import boofcv.struct.image.GrayF32;
import figment.image.Mask;
import figment.image.RunLengthMask;
import figment.image.Size;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The smaller connected components of a mask that has one dominant component. A background scribble on one of them
 * removes it entirely.
 */
public final class SecondaryComponents {
    /**
     * If the largest component has less than this fraction of the area, the mask shows several instances and none is
     * removed.
     */
    private static final double MIN_DOMINANT_AREA_FRACTION = 0.7;

    /** Fraction of a component that background scribbles must cover to remove it. */
    private static final double MIN_SCRIBBLE_COVERAGE = 0.1;

    private final Mask mask;
    private final List<RunLengthRegion> componentsByArea;
    private final boolean hasDominantComponent;

    public SecondaryComponents(Mask mask) {
        this.mask = mask;
        RunLengthRegion foreground = RunLengthRegion.of(mask);
        componentsByArea = foreground.findConnectedComponents().stream()
                .sorted(Comparator.comparingLong(RunLengthRegion::area).reversed())
                .toList();
        hasDominantComponent = componentsByArea.size() > 1
                && componentsByArea.getFirst().area() >= MIN_DOMINANT_AREA_FRACTION * foreground.area();
    }

    /**
     * Returns the mask without the secondary components that have background scribbles and no foreground scribbles.
     * Both arguments are scribble coverage fractions at a reduced resolution.
     */
    public Mask removeScribbled(GrayF32 backgroundCoverage, GrayF32 foregroundCoverage) {
        if (!hasDominantComponent) return mask;
        List<RunLengthRegion> retainedComponents = Stream.concat(
                        componentsByArea.stream().limit(1),
                        componentsByArea.stream()
                                .skip(1)
                                .filter(component ->
                                        computeMeanCoverage(backgroundCoverage, component) < MIN_SCRIBBLE_COVERAGE
                                                || computeMeanCoverage(foregroundCoverage, component) > 0))
                .toList();
        if (retainedComponents.size() == componentsByArea.size()) return mask;
        return Mask.where(RunLengthMask.of(
                mask.size(),
                retainedComponents.stream()
                        .flatMap(component -> component.runs().stream())
                        .toList()));
    }

    private double computeMeanCoverage(GrayF32 coverage, RunLengthRegion component) {
        Size size = mask.size();
        int step = Math.max(1, size.width() / coverage.width);
        double sum = 0;
        for (RunLengthRegion.Run run : component.runs()) {
            int row = (int) ((long) run.y() * coverage.height / size.height());
            for (int x = run.from(); x < run.to(); x += step)
                sum += Math.min(step, run.to() - x)
                        * coverage.get((int) ((long) x * coverage.width / size.width()), row);
        }
        return sum / component.area();
    }
}
