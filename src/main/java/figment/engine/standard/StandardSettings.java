package figment.engine.standard;

import figment.engine.mrf.BeliefPropagationConfig;
import figment.engine.setting.Setting;
import figment.engine.spi.Trainer;
import java.util.List;
import java.util.stream.Stream;

/** The user settings of the {@code standard} method. Class-dependent parameters are fitted instead. */
final class StandardSettings {
    static final Setting<Integer> SHAPE_COUNT = Setting.ofInt(
                    "shapes", "Shapes", "The size of the shape dictionary.", 60, 2, 120)
            .requiringTraining();
    static final Setting<Integer> HYPOTHESIS_COUNT = Setting.ofInt(
            "hypotheses", "Hypotheses", "The number of shape hypotheses per uncertain grid cell.", 12, 2, 15);
    static final Setting<Double> UNARY_WEIGHT = Setting.ofDouble(
            "evidence",
            "Unary weight",
            "The weight of a grid cell's unary potential relative to the pairwise potentials.",
            0.4,
            0.01,
            3);

    static final List<Setting<?>> ALL = Stream.of(
                    List.<Setting<?>>of(SHAPE_COUNT, HYPOTHESIS_COUNT, UNARY_WEIGHT),
                    BeliefPropagationConfig.SETTINGS,
                    List.<Setting<?>>of(Trainer.SEED))
            .flatMap(List::stream)
            .toList();

    private StandardSettings() {}
}
