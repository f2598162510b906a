package figment.dev.sample;

/** A 2D point or vector. Angles are in degrees. */
record Point(double x, double y) {
    static Point polar(double length, double angle) {
        return new Point(length, 0).rotated(angle);
    }

    Point plus(Point offset) {
        return plus(offset.x, offset.y);
    }

    Point plus(double dx, double dy) {
        return new Point(x + dx, y + dy);
    }

    Point minus(Point other) {
        return plus(-other.x, -other.y);
    }

    Point times(double factor) {
        return new Point(x * factor, y * factor);
    }

    Point lerp(Point other, double fraction) {
        return plus(other.minus(this).times(fraction));
    }

    Point rotated(double angle) {
        double cos = Math.cos(Math.toRadians(angle));
        double sin = Math.sin(Math.toRadians(angle));
        return new Point(x * cos - y * sin, x * sin + y * cos);
    }

    Point withLength(double length) {
        return times(length / Math.hypot(x, y));
    }
}
