package figment.engine.shape;

import java.util.List;

/** The directions of a cell's eight neighbors, in clockwise order. */
public enum Direction {
    EAST(1, 0),
    SOUTH_EAST(1, 1),
    SOUTH(0, 1),
    SOUTH_WEST(-1, 1),
    WEST(-1, 0),
    NORTH_WEST(-1, -1),
    NORTH(0, -1),
    NORTH_EAST(1, -1);

    public static final List<Direction> ALL = List.of(values());

    /** One direction of each opposite pair. Following these from every cell visits each grid edge once. */
    public static final List<Direction> FORWARD = ALL.subList(0, 4);

    private final int dx;
    private final int dy;

    Direction(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }

    public int dx() {
        return dx;
    }

    public int dy() {
        return dy;
    }

    public Direction opposite() {
        return ALL.get((ordinal() + 4) % 8);
    }
}
