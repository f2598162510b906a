package figment.engine.mrf;

import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import java.util.List;

/**
 * Parameters of {@link BeliefPropagation}, and the settings that expose them.
 *
 * @param damping weight of the previous log message in an update
 * @param coupling factor on every log pairwise potential; 0 makes the nodes independent
 */
public record BeliefPropagationConfig(
        Rule rule, Schedule schedule, double damping, int maxIterations, double coupling) {
    public static final Setting<Rule> RULE = Setting.ofEnum(
            "rule",
            "Message rule",
            "Sum-product averages each cell's shape hypotheses; max-product selects the most probable one.",
            Rule.SUM_PRODUCT);
    public static final Setting<Schedule> SCHEDULE = Setting.ofEnum(
            "schedule",
            "Schedule",
            "Updates all messages simultaneously, or in sequential sweeps, which propagate further per iteration.",
            Schedule.SIMULTANEOUS);
    public static final Setting<Double> DAMPING = Setting.ofDouble(
            "damping", "Damping", "Weight of the previous message in each update. Reduces oscillation.", 0, 0, 0.95);
    public static final Setting<Integer> MAX_ITERATIONS = Setting.ofInt(
            "rounds",
            "Iterations",
            "Maximum number of iterations. At 0, only the unary potentials are used.",
            20,
            0,
            200);
    public static final Setting<Double> COUPLING = Setting.ofDouble(
            "coupling", "Coupling", "Weight of the pairwise potentials between adjacent cells.", 1, 0, 4);
    public static final List<Setting<?>> SETTINGS = List.of(RULE, SCHEDULE, DAMPING, MAX_ITERATIONS, COUPLING);

    public static BeliefPropagationConfig of(Settings settings) {
        return new BeliefPropagationConfig(
                settings.get(RULE),
                settings.get(SCHEDULE),
                settings.get(DAMPING),
                settings.get(MAX_ITERATIONS),
                settings.get(COUPLING));
    }

    /** Returns {@code settings} with the belief propagation keys set to this configuration. */
    public Settings applyTo(Settings settings) {
        return settings.with(RULE, rule)
                .with(SCHEDULE, schedule)
                .with(DAMPING, damping)
                .with(MAX_ITERATIONS, maxIterations)
                .with(COUPLING, coupling);
    }

    /** The message update rule (Shotton 2004, equations 4.36 and 4.38). */
    public enum Rule {
        /** Computes marginals, for the minimum mean squared error estimate. */
        SUM_PRODUCT,
        /** Computes max-marginals, for the maximum a posteriori labeling. */
        MAX_PRODUCT
    }

    /** The order of message updates within an iteration. */
    public enum Schedule {
        /** Every message is computed from the previous iteration's messages. */
        SIMULTANEOUS,
        /** Nodes are updated sequentially from the latest messages, in alternating forward and backward order. */
        SWEEPS
    }
}
