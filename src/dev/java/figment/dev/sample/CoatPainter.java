package figment.dev.sample;

import java.awt.Color;
import java.awt.Shape;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Paints a coat's albedo, before shading. */
final class CoatPainter {
    private static final Color WHITE = new Color(0xE8E2D6);
    private static final Color HORN = new Color(0x4A4038);
    private static final Color SKIN = new Color(0x2A2322);

    private final PaintCanvas canvas;
    private final Coat coat;
    private final RandomGenerator random;

    /** Each value of {@code side} gives different markings. */
    CoatPainter(PaintCanvas canvas, Coat coat, int side) {
        this.canvas = canvas;
        this.coat = coat;
        this.random = new SplittableRandom(coat.seed() + side);
        canvas.fill(Placement.BODY_BOUNDS, coat.body());
    }

    void paintTrunk(Body body) {
        for (int i = 0; i < 40; i++) {
            Color tone = Colors.scaleBrightness(coat.body(), random.nextDouble(0.6, 1.35));
            canvas.fill(
                    createPatch(i % 3 == 0 ? body.neck() : body.torso(), 0.16, 0.25), Colors.withOpacity(tone, 0.07));
        }
        if (coat.kind() == Coat.Kind.DAPPLED) {
            paintDapples(body.torso(), 1, 420);
            paintDapples(body.neck(), 1, 110);
            paintDapples(body.nearLegs().getLast(), 0.25, 50);
        }
        if (coat.kind() == Coat.Kind.PINTO) {
            for (int i = 0; i < 4; i++) canvas.fill(createPatch(body.torso(), 0.13, 0.5), WHITE);
            canvas.fill(createPatch(body.neck(), 0.2, 0.6), WHITE);
        }
    }

    private Shape createPatch(RibbonPatch part, double radiusU, double radiusV) {
        Point center = new Point(random.nextDouble(0.15, 0.85), random.nextDouble());
        return part.createSplineShape(Curves.createJitteredEllipse(center, radiusU, radiusV, 17, random));
    }

    private void paintDapples(RibbonPatch part, double extent, int count) {
        for (int i = 0; i < count; i++) {
            Point center = part.getPoint(random.nextDouble(extent), random.nextDouble());
            double radius = random.nextDouble(0.9, 2);
            canvas.fill(Curves.createEllipse(center, 1.5 * radius, 1.5 * radius), Colors.withOpacity(WHITE, 0.1));
            canvas.fill(Curves.createEllipse(center, radius, radius), Colors.withOpacity(WHITE, 0.3));
        }
    }

    void paintLegs(List<RibbonPatch> legs) {
        for (RibbonPatch leg : legs) {
            darken(leg, Limb.KNEE - 0.2, Limb.KNEE, coat.points(), 0.22);
            boolean pinto = coat.kind() == Coat.Kind.PINTO;
            boolean sock = random.nextDouble() < (pinto ? 0.85 : 0.25);
            if (sock) canvas.fill(leg.createTailShape(random.nextDouble(pinto ? 0.3 : 0.55, 0.68)), WHITE);
            canvas.fill(leg.createTailShape(Limb.HOOF), sock ? Colors.scaleBrightness(HORN, 1.9) : HORN);
        }
    }

    void paintFace(Body body) {
        RibbonPatch head = body.head();
        darken(head, 0.55, 0.85, SKIN, 0.1);
        for (RibbonPatch ear : body.ears()) darken(ear, 0.3, 0.9, coat.points(), 0.1);
        canvas.fill(body.ears().getLast().createEllipse(0.45, 0.35, 0.3, 0.2), Colors.withOpacity(SKIN, 0.6));
        if (random.nextDouble() < 0.45)
            canvas.fill(head.createEllipse(0.48, 0, random.nextDouble(0.2, 0.36), 0.17), WHITE);
        canvas.fill(head.createEllipse(0.31, 0.27, 0.06, 0.11), Colors.withOpacity(SKIN, 0.35));
        canvas.fill(head.createEllipse(0.31, 0.27, 0.034, 0.062), new Color(0x0C0A0A));
        canvas.fill(head.createEllipse(0.3, 0.25, 0.008, 0.016), Colors.withOpacity(WHITE, 0.8));
        canvas.fill(head.createEllipse(0.84, 0.27, 0.05, 0.11), new Color(0x120E0E));
        canvas.fill(
                Curves.createTaperedShape(
                        List.of(head.getPoint(1, 0.9), head.getPoint(0.86, 0.76), head.getPoint(0.7, 0.74)), 0.9),
                SKIN);
    }

    /** Blends a part toward a color between two u coordinates, in translucent layers. */
    private void darken(RibbonPatch part, double from, double to, Color color, double opacity) {
        for (int i = 0; i < 12; i++)
            canvas.fill(part.createTailShape(from + (to - from) * i / 12), Colors.withOpacity(color, opacity));
    }
}
