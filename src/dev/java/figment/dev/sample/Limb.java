package figment.dev.sample;

import java.util.ArrayList;
import java.util.List;

/**
 * A leg as five jointed bones: shoulder or thigh, forearm or gaskin, cannon, pastern and hoof.
 *
 * <p>Angles are in degrees forward of straight down. A stride has six keyframes: touchdown, stance, push-off, lift,
 * swing and extension. A rib is a cross-section: its position along the bones (2.5 is halfway down the cannon), and its
 * thickness in front and behind.
 */
enum Limb {
    FORE(
            new Point(31, 88),
            new double[] {31, 27.5, 18.5, 7, 4.6},
            new double[] {0, 1, 0, 27, 14},
            new double[][] {
                {11, 21, 21, 38, 16}, {1, 1, 1, 36, 10}, {-9, -19, -20, 4, -6},
                {-6, -4, -52, -80, -95}, {7, 36, -34, -62, -78}, {13, 42, 14, 2, 0}
            },
            new double[][] {
                {0, 3, 5}, {0.5, 16, 8}, {0.95, 9.5, 8}, {1.3, 6.6, 5.2}, {1.6, 4.4, 3.8}, {1.84, 3.2, 2.9},
                {2, 3.9, 3.3}, {2.2, 2.7, 2.6}, {2.5, 2.1, 2.3}, {2.8, 2.2, 2.4}, {3, 2.9, 3.4}, {3.55, 2.4, 2.3},
                {4, 3.1, 3.1}, {4.8, 4.3, 3.3}, {5, 4.4, 3.2}
            }),
    HIND(
            new Point(-35, 87),
            new double[] {27, 27.5, 24.5, 7, 4.6},
            new double[] {4, -27, 0, 25, 14},
            new double[][] {
                {21, -7, 22, 40, 16}, {8, -26, 5, 36, 10}, {-11, -40, -19, 4, -10},
                {-3, -52, -22, -66, -85}, {20, -42, 12, -42, -58}, {27, -16, 30, 18, 8}
            },
            new double[][] {
                {0, 11, 11}, {0.45, 16, 19}, {0.95, 13.5, 15}, {1.3, 8.2, 8.4}, {1.6, 5.2, 5}, {1.84, 4, 5.2},
                {2, 4.3, 5.4}, {2.2, 3, 3.5}, {2.5, 2.3, 2.6}, {2.82, 2.3, 2.6}, {3, 3, 3.5}, {3.55, 2.5, 2.4},
                {4, 3.1, 3.1}, {4.8, 4.2, 3.3}, {5, 4.3, 3.2}
            });

    /** Positions along the leg, as the u coordinate of {@link RibbonPatch}. */
    static final double KNEE = 6 / 14.0;

    static final double HOOF = 12 / 14.0;

    private final Point root;
    private final double[] lengths;
    private final double[] restAngles;
    private final double[][] stride;
    private final double[][] ribs;

    Limb(Point root, double[] lengths, double[] restAngles, double[][] stride, double[][] ribs) {
        this.root = root;
        this.lengths = lengths;
        this.restAngles = restAngles;
        this.stride = stride;
        this.ribs = ribs;
    }

    /** Returns the leg at a fractional keyframe, with its angles from rest scaled by the amplitude. */
    RibbonPatch createPart(double keyframe, double amplitude, double stoutness) {
        double[] angles = new double[lengths.length];
        List<Point> joints = new ArrayList<>(List.of(root));
        for (int i = 0; i < angles.length; i++) {
            int bone = i;
            double strideAngle = Curves.interpolate(key -> stride[Math.floorMod(key, stride.length)][bone], keyframe);
            angles[bone] = restAngles[bone] + amplitude * (strideAngle - restAngles[bone]);
            joints.add(joints.getLast().plus(Point.polar(lengths[bone], angles[bone] - 90)));
        }
        RibbonPatch leg = new RibbonPatch(new ArrayList<>(), new ArrayList<>());
        for (double[] rib : ribs) {
            int bone = Math.min((int) rib[0], angles.length - 1);
            Point center = joints.get(bone).lerp(joints.get(bone + 1), rib[0] - bone);
            double facing = Curves.interpolate(i -> angles[Math.clamp(i, 0, angles.length - 1)], rib[0] - 0.5);
            Point forward = Point.polar(rib[0] > 1 ? stoutness : 1, facing);
            leg.edge().add(center.plus(forward.times(rib[1])));
            leg.oppositeEdge().add(center.minus(forward.times(rib[2])));
        }
        return leg;
    }
}
