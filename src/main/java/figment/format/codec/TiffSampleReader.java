package figment.format.codec;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.util.IIOUtil;
import com.twelvemonkeys.io.enc.DecoderStream;
import com.twelvemonkeys.io.enc.PackBitsDecoder;
import figment.image.BoundingBox;
import figment.image.Size;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.zip.InflaterInputStream;
import javax.imageio.stream.ImageInputStream;
import org.tukaani.xz.XZInputStream;

/**
 * Reads the exact samples of a losslessly compressed TIFF image. TwelveMonkeys' reader clamps floats and ImageJ's reads
 * neither tiles nor 64-bit integers; neither has Zstandard.
 */
final class TiffSampleReader {
    static final int UNCOMPRESSED = 1;

    private static final int LZW = 5;
    private static final int ADOBE_DEFLATE = 8;
    private static final int PACKBITS = 32773;
    private static final int DEFLATE = 32946;
    private static final int LZMA = 34925;
    private static final int LEGACY_ZSTANDARD = 34926;
    private static final int ZSTANDARD = 50000;
    private static final Set<Integer> COMPRESSIONS =
            Set.of(UNCOMPRESSED, LZW, ADOBE_DEFLATE, PACKBITS, DEFLATE, LZMA, LEGACY_ZSTANDARD, ZSTANDARD);
    private static final int MAX_LZMA_MEMORY_KILOBYTES = 1 << 17;
    private static final int SEPARATE_PLANES = 2;

    private final ImageInputStream in;
    private final ByteOrder byteOrder;
    private final TiffDirectory directory;
    private final long dataOffset;
    private final boolean isTiled;
    private final long[] offsets;
    private final long[] byteCounts;

    TiffSampleReader(ImageInputStream in, ByteOrder byteOrder, TiffPage.Plane plane) {
        this.in = in;
        this.byteOrder = byteOrder;
        directory = plane.directory();
        dataOffset = plane.dataOffset();
        isTiled = directory.hasTag(TIFF.TAG_TILE_WIDTH);
        boolean hasTileOffsets = directory.hasTag(TIFF.TAG_TILE_OFFSETS);
        offsets = directory.getIntegers(hasTileOffsets ? TIFF.TAG_TILE_OFFSETS : TIFF.TAG_STRIP_OFFSETS);
        byteCounts = directory.getIntegers(hasTileOffsets ? TIFF.TAG_TILE_BYTE_COUNTS : TIFF.TAG_STRIP_BYTE_COUNTS);
    }

    /** Returns whether the compression and sample layout are among those that this class reads. */
    boolean canRead() throws IOException {
        if (!COMPRESSIONS.contains(directory.getCompression())
                || directory.getPhotometricInterpretation() > TiffDirectory.PALETTE
                || directory.getInteger(TIFF.TAG_FILL_ORDER, 1) != 1
                || Arrays.stream(directory.getIntegers(TIFF.TAG_BITS_PER_SAMPLE))
                                .distinct()
                                .count()
                        > 1) return false;
        if (directory.getCompression() != LZW || offsets.length == 0) return true;
        // LZW from before TIFF 6.0 has the opposite bit order, so that its initial clear code starts with a zero byte.
        in.seek(offsets[0]);
        return in.read() != 0;
    }

    /** Returns one band for each of the zero-based {@code sampleIndices}, which are in ascending order. */
    List<SampleBand> readBands(Size size, List<Integer> sampleIndices, DoubleConsumer progress) throws IOException {
        int blockWidth = isTiled ? directory.getInteger(TIFF.TAG_TILE_WIDTH, 0) : size.width();
        int blockHeight = directory.getInteger(isTiled ? TIFF.TAG_TILE_HEIGTH : TIFF.TAG_ROWS_PER_STRIP, size.height());
        if (blockWidth < 1 || blockHeight < 1) throw new IOException("the strip or tile size is not positive");
        int columnCount = Math.ceilDiv(size.width(), blockWidth);
        int blockCount = columnCount * Math.ceilDiv(size.height(), blockHeight);
        boolean isPlanar = directory.getInteger(TIFF.TAG_PLANAR_CONFIGURATION, 1) == SEPARATE_PLANES;
        if (offsets.length < (long) blockCount * (isPlanar ? directory.getSamplesPerPixel() : 1))
            throw new EOFException();
        TiffRow row = new TiffRow(directory, blockWidth, isPlanar ? 1 : directory.getSamplesPerPixel(), byteOrder);
        boolean isFloat = directory.getInteger(TIFF.TAG_SAMPLE_FORMAT, 1) == TiffRow.FLOATING_POINT;
        Map<Integer, SampleBand> bands = new TreeMap<>();
        for (int sampleIndex : sampleIndices) {
            bands.put(
                    sampleIndex,
                    SampleBand.allocate(TiffRow.getDataType(directory), directory.getBitDepth(), isFloat, size));
        }
        for (int block = 0; block < blockCount; block++) {
            progress.accept((double) block / blockCount);
            int x = block % columnCount * blockWidth, y = block / columnCount * blockHeight;
            BoundingBox box = new BoundingBox(
                    x, y, Math.min(blockWidth, size.width() - x), Math.min(blockHeight, size.height() - y));
            if (isPlanar) {
                for (Map.Entry<Integer, SampleBand> band : bands.entrySet())
                    readBlock(band.getKey() * blockCount + block, box, row, Map.of(0, band.getValue()));
            } else readBlock(block, box, row, bands);
        }
        return List.copyOf(bands.values());
    }

    /** Reads one strip or tile into {@code box} of each band; the keys are sample indices within the block. */
    private void readBlock(int blockIndex, BoundingBox box, TiffRow row, Map<Integer, SampleBand> bands)
            throws IOException {
        long byteCount = blockIndex < byteCounts.length ? byteCounts[blockIndex] : 0;
        if (offsets[blockIndex] == 0 && byteCount == 0) return; // A sparse file omits blocks of zeros.
        in.seek(offsets[blockIndex] + dataOffset);
        try (InputStream samples =
                decompress(IIOUtil.createStreamAdapter(in, byteCount > 0 ? byteCount : Long.MAX_VALUE))) {
            for (int y = box.y(); y < box.bottom(); y++) {
                row.readFrom(samples);
                for (Map.Entry<Integer, SampleBand> entry : bands.entrySet()) {
                    SampleBand band = entry.getValue();
                    row.copySamples(entry.getKey(), box.width(), band.data(), band.getIndex(box.x(), y));
                }
            }
        }
    }

    private InputStream decompress(InputStream block) throws IOException {
        return switch (directory.getCompression()) {
            case LZW -> new LzwInputStream(block);
            case ADOBE_DEFLATE, DEFLATE -> new InflaterInputStream(block);
            case PACKBITS -> new DecoderStream(block, new PackBitsDecoder());
            case LZMA -> new XZInputStream(block, MAX_LZMA_MEMORY_KILOBYTES);
            case LEGACY_ZSTANDARD, ZSTANDARD -> new ZstdInputStreamNoFinalizer(block);
            default -> block;
        };
    }
}
