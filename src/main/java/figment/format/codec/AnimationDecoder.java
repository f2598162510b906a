package figment.format.codec;

import figment.format.ImageFile;
import figment.image.BoundingBox;
import figment.image.Size;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.util.Arrays;

/** Decodes a format whose frames are patches, by compositing them in order on a transparent canvas. */
abstract class AnimationDecoder extends ImageDecoder {
    /** What happens to a frame's rectangle before the next frame is drawn. */
    enum Disposal {
        KEEP,
        CLEAR,
        RESTORE_PREVIOUS
    }

    /** A frame's rectangle on the canvas; {@code isBlended} is false if its pixels replace the canvas, alpha included. */
    record Frame(BoundingBox bounds, boolean isBlended, Disposal disposal) {}

    AnimationDecoder(Source source) {
        super(source);
    }

    abstract Frame readFrame(int frameIndex) throws IOException;

    final BufferedImage compositeFrames(int lastFrameIndex) throws IOException {
        Size size = readStoredSize();
        if (lastFrameIndex == 0 && readFrame(0).bounds().equals(size.bounds())) return readImage(0, 1);
        BufferedImage canvas = new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_INT_ARGB);
        int[] pixels = ((DataBufferInt) canvas.getRaster().getDataBuffer()).getData();
        for (int index = 0; index <= lastFrameIndex; index++) {
            Frame frame = readFrame(index);
            BoundingBox visible = frame.bounds().intersection(size.bounds());
            Disposal disposal = index == lastFrameIndex ? Disposal.KEEP : frame.disposal();
            if (visible.width() <= 0 || visible.height() <= 0 || disposal == Disposal.RESTORE_PREVIOUS) continue;
            ImageFile.validateSize(file, frame.bounds().width(), frame.bounds().height());
            int[] patch = disposal == Disposal.KEEP
                    ? DecodedRaster.of(readImage(index, 1), false).readArgb()
                    : null;
            for (int y = 0; y < visible.height(); y++) {
                int start = (visible.y() + y) * size.width() + visible.x();
                if (patch == null) Arrays.fill(pixels, start, start + visible.width(), 0);
                else {
                    for (int x = 0; x < visible.width(); x++) {
                        int source = patch[y * frame.bounds().width() + x];
                        pixels[start + x] = frame.isBlended() ? blend(source, pixels[start + x]) : source;
                    }
                }
            }
        }
        return canvas;
    }

    /** Applies the source-over operator to colors that are not premultiplied. */
    private static int blend(int source, int destination) {
        int sourceAlpha = source >>> 24;
        if (sourceAlpha == 0 || sourceAlpha == 255) return sourceAlpha == 0 ? destination : source;
        float destinationWeight = (destination >>> 24) * (1 - sourceAlpha / 255f);
        float alpha = sourceAlpha + destinationWeight;
        int result = Math.round(alpha) << 24;
        for (int shift = 0; shift < 24; shift += 8) {
            float sum = (source >> shift & 0xFF) * sourceAlpha + (destination >> shift & 0xFF) * destinationWeight;
            result |= Math.round(sum / alpha) << shift;
        }
        return result;
    }
}
