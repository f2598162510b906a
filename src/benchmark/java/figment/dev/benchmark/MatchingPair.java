package figment.dev.benchmark;

import boofcv.struct.image.GrayF32;
import figment.dev.sample.Gait;
import figment.dev.sample.Light;
import figment.dev.sample.Placement;
import figment.dev.sample.Pose;
import figment.dev.sample.Scene;
import figment.engine.Example;
import figment.image.Photo;
import figment.image.Size;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Two images of one object under different viewing conditions, with ground-truth point correspondences. */
record MatchingPair(Photo source, Photo target, List<Point2D> points, List<Point2D> matches) {
    static final Size SIZE = new Size(160, 120);

    /**
     * A synthetic horse that changes gait, scale and position, while the light moves from the left to low on the right.
     */
    static MatchingPair ofPoseAndLight(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Scene sourceScene = Scene.createRandom(seed)
                .with(Pose.createRandom(Gait.STANDING, random))
                .with(new Placement(false, random.nextDouble(0.94, 1), 0.1, random.nextDouble(0.88, 0.91)))
                .with(new Light(-1, 0.8, 0.9, 0));
        Scene targetScene = sourceScene
                .with(new Pose(Gait.TROTTING, random.nextDouble(0.1), random.nextDouble(22, 32), -60, 5))
                .with(new Placement(false, random.nextDouble(0.82, 0.88), 0.9, random.nextDouble(0.84, 0.87)))
                .with(new Light(1, 0.1, 1, 1));
        return new MatchingPair(
                sourceScene.draw(SIZE).image(),
                targetScene.draw(SIZE).image(),
                sourceScene.computeLandmarks(SIZE),
                targetScene.computeLandmarks(SIZE));
    }

    /** An image and its fixed warp, with bands of hard shadow. */
    static MatchingPair withShading(Example example) {
        return warp(example, (value, x, y) -> value * (0.6 + 0.4 * Math.tanh(3 * Math.sin(0.16 * x + 0.11 * y))));
    }

    /** An image and the intensity inverse of its fixed warp. */
    static MatchingPair withInversion(Example example) {
        return warp(example, (value, _, _) -> 255 - value);
    }

    private static MatchingPair warp(Example example, Relighting relighting) {
        Photo source = example.image().resize(SIZE);
        GrayF32 objectMask = example.mask().computeCoverage(SIZE);
        int[] pixels = new int[SIZE.area()];
        List<Point2D> points = new ArrayList<>();
        List<Point2D> matches = new ArrayList<>();
        for (int y = 0; y < SIZE.height(); y++) {
            for (int x = 0; x < SIZE.width(); x++) {
                int fromX =
                        Math.clamp(Math.round(x - 7 + 0.12 * (y - 60) + 4 * Math.sin(y / 17.0)), 0, SIZE.width() - 1);
                int fromY =
                        Math.clamp(Math.round(y + 4 + 0.08 * (y - 60) + 5 * Math.sin(x / 22.0)), 0, SIZE.height() - 1);
                for (int shift = 0; shift < 24; shift += 8) {
                    pixels[y * SIZE.width() + x] |=
                            (int) relighting.apply(source.getRgb(fromX, fromY) >> shift & 0xFF, x, y) << shift;
                }
                if (x % 8 != 0 || y % 8 != 0 || objectMask.get(fromX, fromY) < 0.5f) continue;
                points.add(new Point2D.Double(fromX + 0.5, fromY + 0.5));
                matches.add(new Point2D.Double(x + 0.5, y + 0.5));
            }
        }
        return new MatchingPair(source, new Photo(SIZE, pixels), points, matches);
    }

    /** Returns the mean distance from predicted to true correspondences, in percent of the image diagonal. */
    double computeError(UnaryOperator<Point2D> matcher) {
        return IntStream.range(0, points.size())
                .mapToDouble(i -> 100 * matcher.apply(points.get(i)).distance(matches.get(i)) / SIZE.diagonal())
                .average()
                .orElseThrow();
    }

    private interface Relighting {
        double apply(double value, int x, int y);
    }
}
