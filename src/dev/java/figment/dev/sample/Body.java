package figment.dev.sample;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A horse's parts in one pose. It faces right and stands on y = 0 with y upward, 100 units tall at the withers.
 *
 * <p>The torso runs from buttock to chest, the neck from shoulders to poll and the head from poll to muzzle, each with
 * its upper edge first. Legs run downward with their front edge first, and are listed fore, then hind.
 */
record Body(
        RibbonPatch torso,
        RibbonPatch neck,
        RibbonPatch head,
        List<RibbonPatch> ears,
        List<RibbonPatch> nearLegs,
        List<RibbonPatch> farLegs) {
    private static final double[][] TORSO = {
        {-52, 85, -51, 76},
        {-45, 94, -44, 65},
        {-30, 99, -29, 62},
        {-14, 96.5, -14, 59},
        {1, 94, 1, 53.5},
        {13, 96, 15, 52.5},
        {23, 99, 28, 54},
        {37, 91, 41, 57.5},
        {48, 78, 48.5, 66}
    };
    /** From the poll, with x down the face. */
    private static final double[][] HEAD = {
        {-1.5, -3, -1, -9}, {3, 0.8, 4.5, -15.5}, {11, 1.8, 12, -19}, {19, 1, 19.5, -16.8},
        {26, -0.3, 26, -12.8}, {33, -1, 32, -11.8}, {38, -2.8, 36.3, -12.8}, {40.4, -6.6, 39.6, -10.4}
    };

    private static final double[][] EAR = {{4, -1, 0, -4}, {1.6, 3, -2.6, 0}, {-1.6, 6, -4.4, 3.6}, {-5, 8.2, -5.3, 7.9}
    };
    private static final Point SHOULDERS = new Point(35, 85);
    private static final double LEG_SPACING = 72;
    /** Offset of the far legs, which are seen slightly from above and from the front. */
    private static final Point FAR_SIDE = new Point(2.5, 1.5);

    static Body of(Proportions proportions, Pose pose) {
        // A horse stretches its neck to reach the ground.
        double extent = pose.neck() < 0 ? 51 - 0.27 * pose.neck() : 51 * proportions.neck();
        Point poll = SHOULDERS.plus(Point.polar(extent, pose.neck()));
        UnaryOperator<Point> onHead = point -> poll.plus(point.rotated(pose.head()));
        RibbonPatch torso = RibbonPatch.of(TORSO);
        torso.oppositeEdge().replaceAll(point -> point.plus(0, computeSag(point.x()) * (1 - proportions.stoutness())));
        Body unaligned = new Body(
                torso,
                createNeck(onHead, pose, proportions),
                RibbonPatch.of(HEAD).transform(onHead),
                List.of(
                        RibbonPatch.of(EAR)
                                .transform(
                                        point -> onHead.apply(point.rotated(-16).plus(2, 0))),
                        RibbonPatch.of(EAR).transform(onHead)),
                createLegs(pose.gait(), pose.phase(), proportions),
                createLegs(pose.gait(), pose.phase() + 0.5, proportions).stream()
                        .map(leg -> leg.transform(FAR_SIDE::plus))
                        .toList());
        return unaligned.alignToGround().transform(point -> new Point(point.x() * proportions.length(), point.y()));
    }

    private static double computeSag(double x) {
        return 16 * Math.exp(-x * x / 800);
    }

    private static List<RibbonPatch> createLegs(Gait gait, double phase, Proportions proportions) {
        return Stream.of(Limb.values())
                .map(limb -> gait.createLeg(limb, phase, proportions.stoutness()))
                .toList();
    }

    private static RibbonPatch createNeck(UnaryOperator<Point> onHead, Pose pose, Proportions proportions) {
        // The crest leaves the withers farther forward the lower the head is.
        Point withers = new Point(17, 96.5).plus(new Point(0.12, 0.05).times(Math.max(0, -pose.neck())));
        Point chest = new Point(45, 65);
        Point poll = onHead.apply(new Point(1.5, -0.5));
        Point throat = onHead.apply(new Point(9, -16));
        double arch = 4.5 * proportions.stoutness() + Math.max(0, -0.13 * pose.neck());
        Point up = poll.minus(withers).rotated(90).withLength(1);
        RibbonPatch neck = new RibbonPatch(new ArrayList<>(), new ArrayList<>());
        for (int rib = 0; rib <= 6; rib++) {
            double fraction = rib / 6.0;
            double crest = Math.sin(Math.PI * Math.pow(fraction, pose.neck() < 0 ? 0.85 : 1.5));
            neck.edge().add(withers.lerp(poll, fraction).plus(up.times(arch * crest)));
            neck.oppositeEdge()
                    .add(chest.lerp(throat, fraction).plus(up.times(2.5 * Math.sin(Math.PI * fraction * fraction))));
        }
        return neck;
    }

    /** Rotates and translates the body until one fore hoof and one hind hoof are at y = 0. */
    private Body alignToGround() {
        double fore =
                Math.min(nearLegs.getFirst().getMinEndY(), farLegs.getFirst().getMinEndY() - FAR_SIDE.y());
        double hind =
                Math.min(nearLegs.getLast().getMinEndY(), farLegs.getLast().getMinEndY() - FAR_SIDE.y());
        double tilt = Math.toDegrees(Math.atan2(hind - fore, LEG_SPACING));
        return transform(point -> point.plus(0, -(fore + hind) / 2).rotated(tilt));
    }

    private Body transform(UnaryOperator<Point> mapping) {
        UnaryOperator<List<RibbonPatch>> transformAll =
                parts -> parts.stream().map(part -> part.transform(mapping)).toList();
        return new Body(
                torso.transform(mapping),
                neck.transform(mapping),
                head.transform(mapping),
                transformAll.apply(ears),
                transformAll.apply(nearLegs),
                transformAll.apply(farLegs));
    }

    /** The parts that form the surface facing the camera. */
    List<RibbonPatch> listNearSideParts() {
        return Stream.of(List.of(torso, neck, head), ears, nearLegs)
                .flatMap(List::stream)
                .toList();
    }
}
