package figment.dev.sample;

import java.awt.Color;
import java.awt.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Generates the mane and tail as individual strands. */
final class HairGenerator {
    private static final int JOINT_COUNT = 7;

    private final Body body;
    private final Color color;
    private final double length;
    private final double tailAngle;
    /** Angle between hanging hair and the vertical, in degrees. */
    private final double trailAngle;

    private final RandomGenerator random;

    HairGenerator(Body body, Proportions proportions, Coat coat, Pose pose, Light light) {
        this.body = body;
        this.color = light.shade(coat.hair(), 0, -0.3, 0);
        this.length = proportions.hair();
        this.tailAngle = 180 - pose.tail();
        this.trailAngle = switch (pose.gait()) {
            case STANDING, GRAZING -> -3;
            case WALKING -> 5;
            case TROTTING -> 24;
        };
        this.random = new SplittableRandom(coat.seed());
    }

    List<Horse.Layer> createTail() {
        List<Horse.Layer> strands = new ArrayList<>();
        List<Point> dock = createSpine(body.torso().getPoint(0.125, 0.06), 20, tailAngle - 26, 252 - 1.6 * trailAngle);
        for (int i = 0; i < 110; i++) {
            double fraction = random.nextDouble();
            double startAngle = tailAngle + fraction * (250 - trailAngle - tailAngle) + random.nextGaussian(0, 7);
            double endAngle = 272 - trailAngle + random.nextGaussian(0, 8);
            double strandLength = (28 + 20 * length) * random.nextDouble(0.55, 1);
            strands.add(createStrand(
                    createSpine(Curves.evaluateSpline(dock, fraction), strandLength, startAngle, endAngle),
                    i < 50 ? 5 : 1.5));
        }
        return strands;
    }

    List<Horse.Layer> createMane() {
        List<Horse.Layer> strands = new ArrayList<>();
        for (int i = 0; i < 190; i++) {
            double fraction = random.nextDouble(0.1, 1);
            double strandLength = length * (4 + 10 * Math.sin(Math.PI * fraction * 0.88)) * random.nextDouble(0.6, 1.1);
            double endAngle = 268 - 1.3 * trailAngle + random.nextGaussian(0, 9);
            strands.add(createStrand(
                    createSpine(body.neck().getPoint(fraction, -0.02), strandLength, endAngle - 30, endAngle),
                    i < 90 ? 2.6 : 1.1));
        }
        for (int i = 0; i < 12; i++) {
            Point tip = body.head().getPoint(random.nextDouble(0.22, 0.36), random.nextDouble(-0.06, 0.12));
            strands.add(createStrand(
                    List.of(body.head().getPoint(0.1, 0), body.head().getPoint(0.19, -0.04), tip), 1.6));
        }
        return strands;
    }

    /** Returns a polyline whose direction decays exponentially from the start angle to the end angle. */
    private static List<Point> createSpine(Point root, double length, double startAngle, double endAngle) {
        List<Point> spine = new ArrayList<>(List.of(root));
        for (int i = 0; i < JOINT_COUNT; i++) {
            double direction = endAngle + (startAngle - endAngle) * Math.pow(0.62, i);
            spine.add(spine.getLast().plus(Point.polar(length / JOINT_COUNT, direction)));
        }
        return spine;
    }

    private Horse.Layer createStrand(List<Point> spine, double width) {
        Shape shape = Curves.createTaperedShape(spine, width);
        Color tone = Colors.scaleBrightness(color, random.nextDouble(0.6, 1.08));
        return new Horse.Layer(shape, Colors.blend(tone, Color.WHITE, random.nextDouble(0.07)));
    }
}
