package figment.image;

import figment.job.Job;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A plane stored as copy-on-write tiles. An edit shares all unchanged tiles with the previous version, which makes undo
 * snapshots cheap. All uniform tiles of one value share one array.
 */
@SuppressWarnings("ReferenceEquality") // Identical arrays need no element comparison.
public final class TiledPlane implements Plane {
    private static final int TILE_SHIFT = 6;
    private static final int TILE_SIZE = 1 << TILE_SHIFT;
    private static final int TILE_MASK = TILE_SIZE - 1;
    private static final byte[][] UNIFORM_TILES =
            IntStream.range(0, 256).mapToObj(TiledPlane::createFilledTile).toArray(byte[][]::new);

    private final Size size;
    private final int columnCount;
    private final byte[][] tiles;

    private TiledPlane(Size size, byte[][] tiles) {
        this.size = size;
        this.columnCount = Math.ceilDiv(size.width(), TILE_SIZE);
        this.tiles = tiles;
    }

    public static TiledPlane createFilled(Size size, int value) {
        byte[][] tiles = new byte[Math.ceilDiv(size.width(), TILE_SIZE) * Math.ceilDiv(size.height(), TILE_SIZE)][];
        Arrays.fill(tiles, UNIFORM_TILES[value]);
        return new TiledPlane(size, tiles);
    }

    /** Evaluates and stores every pixel of {@code plane}. */
    public static TiledPlane of(Plane plane, Job job) {
        if (plane instanceof TiledPlane tiled) return tiled;
        TiledPlane copy = createFilled(plane.size(), 0);
        job.forRanges(copy.tiles.length, copy.columnCount, (from, to) -> {
            BoundingBox first = copy.getTileBounds(from);
            int width = plane.size().width();
            byte[] band = new byte[width * first.height()];
            for (int row = 0; row < first.height(); row++) plane.read(0, first.y() + row, 1, width, band, row * width);
            byte[] tile = new byte[TILE_SIZE * TILE_SIZE];
            for (int index = from; index < to; index++) {
                BoundingBox box = copy.getTileBounds(index);
                for (int row = 0; row < box.height(); row++)
                    System.arraycopy(band, row * width + box.x(), tile, row * TILE_SIZE, box.width());
                byte[] deduplicated = deduplicate(tile, box);
                copy.tiles[index] = deduplicated == tile ? tile.clone() : deduplicated;
            }
        });
        return copy;
    }

    @Override
    public Size size() {
        return size;
    }

    @Override
    public int get(int x, int y) {
        return tiles[(y >> TILE_SHIFT) * columnCount + (x >> TILE_SHIFT)][(y & TILE_MASK) * TILE_SIZE + (x & TILE_MASK)]
                & 0xFF;
    }

    @Override
    public void read(int x, int y, int step, int count, byte[] destination, int offset) {
        int firstTile = (y >> TILE_SHIFT) * columnCount;
        int row = (y & TILE_MASK) * TILE_SIZE;
        for (int readCount = 0; readCount < count; ) {
            int column = x + readCount * step;
            byte[] tile = tiles[firstTile + (column >> TILE_SHIFT)];
            int start = row + (column & TILE_MASK);
            int runLength = Math.min(count - readCount, Math.ceilDiv(TILE_SIZE - (column & TILE_MASK), step));
            if (step == 1 || isUniform(tile)) System.arraycopy(tile, start, destination, offset + readCount, runLength);
            else for (int i = 0; i < runLength; i++) destination[offset + readCount + i] = tile[start + i * step];
            readCount += runLength;
        }
    }

    /** Visits the whole plane as rectangles of constant value. Only non-uniform tiles are scanned. */
    public void forEachRun(RunVisitor visitor) {
        for (int index = 0; index < tiles.length; index++) {
            byte[] tile = tiles[index];
            BoundingBox box = getTileBounds(index);
            if (isUniform(tile)) {
                visitor.accept(box.x(), box.y(), box.width(), box.height(), tile[0] & 0xFF);
                continue;
            }
            for (int row = 0; row < box.height(); row++) {
                int start = row * TILE_SIZE;
                for (int from = 0, length; from < box.width(); from += length) {
                    int value = tile[start + from] & 0xFF;
                    int remaining = box.width() - from;
                    length = Arrays.mismatch(
                            tile, start + from, start + box.width(), UNIFORM_TILES[value], 0, remaining);
                    if (length < 0) length = remaining;
                    visitor.accept(box.x() + from, box.y() + row, length, 1, value);
                }
            }
        }
    }

    /** Returns a copy in which each pixel in {@code region} is mapped through a 256-entry lookup table. */
    public TiledPlane applyLookupTable(SpanRegion region, byte[] table) {
        byte[][] edited = tiles.clone();
        BoundingBox editBounds = region.bounds().intersection(size.bounds());
        if (editBounds.isEmpty()) return this;
        for (int top = editBounds.y() & ~TILE_MASK; top < editBounds.bottom(); top += TILE_SIZE) {
            int[][] spans = new int[Math.min(TILE_SIZE, size.height() - top)][];
            for (int row = 0; row < spans.length; row++) spans[row] = region.getSpans(top + row);
            for (int column = editBounds.x() >> TILE_SHIFT;
                    column <= (editBounds.right() - 1) >> TILE_SHIFT;
                    column++) {
                int index = (top >> TILE_SHIFT) * columnCount + column;
                edited[index] = applyLookupTable(tiles[index], getTileBounds(index), spans, table);
            }
        }
        return new TiledPlane(size, edited);
    }

    private static byte[] applyLookupTable(byte[] tile, BoundingBox box, int[][] spans, byte[] table) {
        if (isUniform(tile) && table[tile[0] & 0xFF] == tile[0]) return tile;
        int coveredCount = 0;
        for (int[] row : spans) {
            for (int i = 0; i < row.length; i += 2)
                coveredCount += toTileColumn(row[i + 1], box) - toTileColumn(row[i], box);
        }
        if (coveredCount == 0) return tile;
        if (isUniform(tile) && coveredCount == box.width() * box.height())
            return UNIFORM_TILES[table[tile[0] & 0xFF] & 0xFF];
        byte[] copy = tile.clone();
        for (int row = 0; row < spans.length; row++) {
            for (int i = 0; i < spans[row].length; i += 2) {
                int end = row * TILE_SIZE + toTileColumn(spans[row][i + 1], box);
                for (int index = row * TILE_SIZE + toTileColumn(spans[row][i], box); index < end; index++) {
                    copy[index] = table[tile[index] & 0xFF];
                }
            }
        }
        return Arrays.equals(copy, tile) ? tile : deduplicate(copy, box);
    }

    private static int toTileColumn(int x, BoundingBox box) {
        return Math.clamp(x, box.x(), box.right()) - box.x();
    }

    /** Returns the bounding box of the tiles that differ from {@code other}; empty if the planes are equal. */
    public BoundingBox findChangedBounds(TiledPlane other) {
        BoundingBox changed = new BoundingBox(0, 0, 0, 0);
        for (int index = 0; index < tiles.length; index++) {
            if (!areTilesEqual(tiles[index], other.tiles[index], getTileBounds(index)))
                changed = changed.union(getTileBounds(index));
        }
        return changed;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof TiledPlane that
                && size.equals(that.size)
                && findChangedBounds(that).isEmpty();
    }

    @Override
    public int hashCode() {
        return size.hashCode();
    }

    private BoundingBox getTileBounds(int index) {
        return new BoundingBox(index % columnCount * TILE_SIZE, index / columnCount * TILE_SIZE, TILE_SIZE, TILE_SIZE)
                .intersection(size.bounds());
    }

    private static byte[] deduplicate(byte[] tile, BoundingBox box) {
        byte[] uniform = UNIFORM_TILES[tile[0] & 0xFF];
        return areTilesEqual(tile, uniform, box) ? uniform : tile;
    }

    private static boolean areTilesEqual(byte[] a, byte[] b, BoundingBox box) {
        for (int start = 0; a != b && start < box.height() * TILE_SIZE; start += TILE_SIZE) {
            if (!Arrays.equals(a, start, start + box.width(), b, start, start + box.width())) return false;
        }
        return true;
    }

    private static boolean isUniform(byte[] tile) {
        return tile == UNIFORM_TILES[tile[0] & 0xFF];
    }

    private static byte[] createFilledTile(int value) {
        byte[] tile = new byte[TILE_SIZE * TILE_SIZE];
        Arrays.fill(tile, (byte) value);
        return tile;
    }

    /** Receives a rectangle of constant value. */
    @FunctionalInterface
    public interface RunVisitor {
        void accept(int x, int y, int width, int height, int value);
    }
}
