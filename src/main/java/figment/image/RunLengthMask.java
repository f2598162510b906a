package figment.image;

import figment.image.ops.RunLengthRegion;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A run-length encoded mask. Its size is proportional to the boundary length, so thousands fit in memory.
 *
 * @param transitions ascending row-major pixel indices at which foreground runs alternately start and end
 */
public record RunLengthMask(Size size, int[] transitions) implements Plane {
    public static RunLengthMask of(Mask mask) {
        return of(mask.size(), RunLengthRegion.of(mask).runs());
    }

    /** Encodes non-overlapping runs, given in any order. */
    public static RunLengthMask of(Size size, List<RunLengthRegion.Run> runs) {
        int width = size.width();
        int[] transitions = runs.stream()
                .flatMapToInt(run -> IntStream.of(run.y() * width + run.from(), run.y() * width + run.to()))
                .sorted()
                .toArray();
        return new RunLengthMask(size, transitions);
    }

    @Override
    public void read(int x, int y, int step, int count, byte[] destination, int offset) {
        int pixel = y * size.width() + x;
        int searchResult = Arrays.binarySearch(transitions, pixel);
        int transitionCount = searchResult < 0 ? -searchResult - 1 : searchResult;
        for (int i = 0; i < count; i++, pixel += step) {
            while (transitionCount < transitions.length && transitions[transitionCount] <= pixel) transitionCount++;
            destination[offset + i] = (byte) -(transitionCount & 1);
        }
    }
}
