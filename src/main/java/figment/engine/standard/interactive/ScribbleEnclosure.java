package figment.engine.standard.interactive;

import boofcv.struct.image.GrayF32;
import figment.engine.features.ScribbleMaps;
import figment.engine.shape.Direction;

/** Finds the pixels that background scribbles surround, even if the scribbles do not form a closed curve. */
final class ScribbleEnclosure {
    /** A pixel is enclosed if rays in at least this many of the eight directions hit a background scribble. */
    private static final int MIN_HIT_COUNT = 6;

    private ScribbleEnclosure() {}

    /** Returns a binary map of the enclosed pixels, which excludes the background scribbles. */
    static GrayF32 findEnclosedPixels(ScribbleMaps scribbles) {
        GrayF32 result = scribbles.background().createSameShape();
        int width = result.width, area = result.data.length;
        boolean[] isHit = new boolean[area];
        for (Direction direction : Direction.ALL) {
            int offset = direction.dy() * width + direction.dx();
            for (int step = 0; step < area; step++) {
                int pixel = offset < 0 ? step : area - 1 - step;
                int x = pixel % width, y = pixel / width;
                // The horizontal neighbor keeps a diagonal ray from crossing a thin diagonal scribble.
                isHit[pixel] = scribbles.isBackground(pixel)
                        || (result.isInBounds(x + direction.dx(), y + direction.dy())
                                && (isHit[pixel + offset] || scribbles.isBackground(pixel + direction.dx())));
                if (isHit[pixel]) result.data[pixel]++;
            }
        }
        for (int i = 0; i < area; i++)
            result.data[i] = result.data[i] >= MIN_HIT_COUNT && !scribbles.isBackground(i) ? 1 : 0;
        return result;
    }
}
