package figment.dev.sample;

/** A gait's stance fraction, swing amplitude, and phase lag between hind and fore legs. */
public enum Gait {
    STANDING(1, 0.4, 0.5),
    GRAZING(1, 0.7, 0.5),
    /** Four beats: each fore leg follows the hind leg of its side by a quarter of a stride. */
    WALKING(0.62, 0.85, 0.25),
    /** Two beats: diagonal legs move together. */
    TROTTING(0.42, 1.12, 0.5);

    private final double stanceFraction;
    private final double amplitude;
    private final double foreLag;

    Gait(double stanceFraction, double amplitude, double foreLag) {
        this.stanceFraction = stanceFraction;
        this.amplitude = amplitude;
        this.foreLag = foreLag;
    }

    /** Returns the leg at {@code phase} of its side's stride, which has period 1. */
    RibbonPatch createLeg(Limb limb, double phase, double stoutness) {
        double time = limb == Limb.FORE ? phase - foreLag : phase;
        time -= Math.floor(time);
        double keyframe = time < stanceFraction
                ? 2 * time / stanceFraction
                : 2 + 4 * (time - stanceFraction) / (1 - stanceFraction);
        return limb.createPart(keyframe, amplitude, stoutness);
    }
}
