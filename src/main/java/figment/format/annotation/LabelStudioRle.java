package figment.format.annotation;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes Label Studio's brush regions: a bit-packed run-length encoding of the RGBA samples of the whole image. */
final class LabelStudioRle {
    private static final int CHANNEL_COUNT = 4;

    @FunctionalInterface
    private interface RunListener {
        /** Receives the alpha value of the row-major pixel indices in [{@code from}, {@code to}). */
        void accept(int from, int to, long alpha);
    }

    private LabelStudioRle() {}

    /** Paints the pixels with more than half of the region's maximum alpha, because the brush is antialiased. */
    static void paint(byte[] rle, InstanceRaster raster) {
        long[] maxAlpha = {0};
        decode(rle, raster, (_, _, alpha) -> maxAlpha[0] = Math.max(maxAlpha[0], alpha));
        decode(rle, raster, (from, to, alpha) -> {
            if (2 * alpha > maxAlpha[0]) raster.paintRun(from, to);
        });
    }

    private static void decode(byte[] rle, InstanceRaster raster, RunListener listener) {
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(rle))) {
            long sampleCount = in.readBits(32);
            if (sampleCount != (long) CHANNEL_COUNT * raster.size().area())
                throw new IllegalArgumentException("'rle' has " + sampleCount + " samples, but a " + raster.size()
                        + " image has " + CHANNEL_COUNT + " per pixel");
            int sampleBits = (int) in.readBits(5) + 1;
            int[] lengthBits = new int[4];
            for (int i = 0; i < lengthBits.length; i++) lengthBits[i] = (int) in.readBits(4) + 1;
            for (long start = 0; start < sampleCount; ) {
                boolean isRepeat = in.readBit() == 1;
                long end = Math.min(sampleCount, start + 1 + in.readBits(lengthBits[(int) in.readBits(2)]));
                while (start < end) {
                    long runEnd = isRepeat ? end : start + 1;
                    long value = in.readBits(sampleBits);
                    // Alpha is a pixel's last sample, so these are the pixels whose alpha is in the run.
                    int from = (int) (start / CHANNEL_COUNT);
                    int to = (int) (runEnd / CHANNEL_COUNT);
                    if (to > from) listener.accept(from, to, value);
                    start = runEnd;
                }
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("'rle' is truncated", e);
        }
    }
}
