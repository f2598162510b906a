package figment.dev.sample;

import figment.image.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** The circle that bounds one object. */
record Circle(Point center, double radius) {
    private static final int ATTEMPTS_PER_CIRCLE = 20;

    /** Returns up to {@code count} disjoint circles by rejection sampling. They may extend past the image. */
    static List<Circle> scatter(Size size, int count, double minRadius, double maxRadius, RandomGenerator random) {
        List<Circle> circles = new ArrayList<>();
        for (int attempt = 0; attempt < ATTEMPTS_PER_CIRCLE * count && circles.size() < count; attempt++) {
            Point center = new Point(random.nextDouble(size.width()), random.nextDouble(size.height()));
            Circle circle = new Circle(center, random.nextDouble(minRadius, maxRadius));
            if (circles.stream().noneMatch(circle::overlaps)) circles.add(circle);
        }
        return circles;
    }

    private boolean overlaps(Circle other) {
        return Math.hypot(center.x() - other.center.x(), center.y() - other.center.y()) < radius + other.radius;
    }
}
