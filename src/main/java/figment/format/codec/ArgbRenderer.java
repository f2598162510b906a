package figment.format.codec;

import java.awt.color.ColorSpace;
import java.awt.image.ColorConvertOp;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps stored samples to row-major {@code 0xAARRGGBB} pixels, not premultiplied. */
final class ArgbRenderer {
    private static final int OPAQUE = 0xFF000000;

    /** The colors of successive channels in a composite: red, green, blue, white, cyan, magenta and yellow. */
    private static final int[] CHANNEL_COLORS = {0x10000, 0x100, 0x1, 0x10101, 0x101, 0x10001, 0x10100};

    private final List<SampleBand> bands;
    private final @Nullable SampleBand alpha;
    private final ColorEncoding encoding;
    private final List<SampleRange> ranges;
    private final int width;

    ArgbRenderer(List<SampleBand> bands, @Nullable SampleBand alpha, ColorEncoding encoding, List<SampleRange> ranges) {
        this.bands = bands;
        this.alpha = alpha;
        this.encoding = encoding;
        this.ranges = ranges;
        width = bands.getFirst().size().width();
    }

    int[] render() {
        int[] pixels = new int[bands.getFirst().size().area()];
        int[] row = new int[width];
        ColorSpace colorSpace = encoding.colorSpace();
        RowConverter converter = colorSpace == null ? null : new RowConverter(colorSpace, width);
        for (int y = 0; y < pixels.length / width; y++) {
            readColors(y, row);
            if (converter != null) converter.convertToSrgb(row);
            if (alpha != null) readAlpha(alpha, y, row);
            System.arraycopy(row, 0, pixels, y * width, width);
        }
        return pixels;
    }

    /** Reads ARGB values, or, for a color space with four components, one component per byte. */
    private void readColors(int y, int[] row) {
        IndexColorModel palette = encoding.palette();
        if (palette != null) {
            for (int x = 0; x < width; x++)
                row[x] = palette.getRGB((int) bands.getFirst().getSample(x, y));
        } else if (isPlainEightBit()) {
            readEightBitColors(y, row);
        } else if (encoding.kind() == ColorEncoding.Kind.CHANNELS && bands.size() > 1) {
            compositeChannels(y, row);
        } else {
            Arrays.fill(row, bands.size() > 3 ? 0 : OPAQUE);
            for (int band = 0; band < bands.size(); band++) {
                int multiplier = bands.size() == 1 ? 0x10101 : 1 << (8 * (bands.size() - 1 - band));
                for (int x = 0; x < width; x++) row[x] |= getLevel(band, x, y) * multiplier;
            }
        }
    }

    private boolean isPlainEightBit() {
        return (bands.size() == 1 || bands.size() == 3)
                && !encoding.isAlphaPremultiplied()
                && bands.stream().noneMatch(SampleBand::isDeep)
                && ranges.stream().allMatch(range -> range.black() == 0 && range.white() == 255);
    }

    /** The fast path for most images. All bands of an image have the same strides. */
    private void readEightBitColors(int y, int[] row) {
        SampleBand red = bands.getFirst(), green = bands.get(bands.size() / 2), blue = bands.getLast();
        byte[] reds = getBytes(red.data()), greens = getBytes(green.data()), blues = getBytes(blue.data());
        int redStart = red.getIndex(0, y), greenStart = green.getIndex(0, y), blueStart = blue.getIndex(0, y);
        for (int x = 0, offset = 0, stride = red.strideX(); x < row.length; x++, offset += stride) {
            row[x] = OPAQUE
                    | (reds[redStart + offset] & 0xFF) << 16
                    | (greens[greenStart + offset] & 0xFF) << 8
                    | (blues[blueStart + offset] & 0xFF);
        }
    }

    /** Takes the maximum over the tinted channels, which unlike their sum cannot saturate. */
    private void compositeChannels(int y, int[] row) {
        Arrays.fill(row, OPAQUE);
        for (int band = 0; band < bands.size(); band++) {
            for (int x = 0; x < width; x++) {
                int color = getLevel(band, x, y) * CHANNEL_COLORS[band % CHANNEL_COLORS.length];
                row[x] = OPAQUE
                        | Math.max(row[x] & 0xFF0000, color & 0xFF0000)
                        | Math.max(row[x] & 0xFF00, color & 0xFF00)
                        | Math.max(row[x] & 0xFF, color & 0xFF);
            }
        }
    }

    private int getLevel(int band, int x, int y) {
        double sample = bands.get(band).getSample(x, y);
        if (alpha != null && encoding.isAlphaPremultiplied()) sample *= alpha.getFullScale() / alpha.getSample(x, y);
        return ranges.get(band).toLevel(sample);
    }

    private static void readAlpha(SampleBand alpha, int y, int[] row) {
        SampleRange range = SampleRange.ofFullScale(alpha);
        for (int x = 0; x < row.length; x++) row[x] = range.toLevel(alpha.getSample(x, y)) << 24 | (row[x] & ~OPAQUE);
    }

    private static byte[] getBytes(DataBuffer data) {
        return ((DataBufferByte) data).getData();
    }

    /** Converts rows of packed components to sRGB. With three components, the top byte is kept as alpha. */
    private static final class RowConverter {
        private final ColorConvertOp conversion;
        private final WritableRaster source;
        private final WritableRaster destination;

        RowConverter(ColorSpace colorSpace, int width) {
            conversion = new ColorConvertOp(colorSpace, ColorSpace.getInstance(ColorSpace.CS_sRGB), null);
            source =
                    Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, width, 1, colorSpace.getNumComponents(), null);
            destination = Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, width, 1, 3, null);
        }

        void convertToSrgb(int[] row) {
            byte[] components = getBytes(source.getDataBuffer());
            int componentCount = source.getNumBands();
            for (int x = 0, index = 0; x < row.length; x++) {
                for (int shift = 8 * (componentCount - 1); shift >= 0; shift -= 8)
                    components[index++] = (byte) (row[x] >> shift);
            }
            byte[] rgb = getBytes(conversion.filter(source, destination).getDataBuffer());
            for (int x = 0; x < row.length; x++) {
                row[x] = (componentCount > 3 ? OPAQUE : row[x] & OPAQUE)
                        | (rgb[3 * x] & 0xFF) << 16
                        | (rgb[3 * x + 1] & 0xFF) << 8
                        | (rgb[3 * x + 2] & 0xFF);
            }
        }
    }
}
