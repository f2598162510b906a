package figment.engine.shotton;

import figment.engine.mrf.BeliefPropagationConfig;
import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import figment.engine.shape.hypothesis.PairwiseParameters;
import figment.engine.spi.Trainer;
import java.util.List;
import java.util.stream.Stream;

/**
 * The settings of {@code shotton-2004}. Defaults are the report's where it gives one, except for σa, which is doubled,
 * the working size, which is smaller than the report's 160×120, and strokes, which are hard constraints.
 */
final class ShottonSettings {
    static final Setting<Integer> WORKING_SIDE = Setting.ofInt(
                    "working-side",
                    "Working size",
                    "Images are resized to the area of a square with this side, in pixels.",
                    120,
                    45,
                    300)
            .requiringTraining();
    static final Setting<Integer> SHAPES = Setting.ofInt(
                    "shapes", "Shapes", "The number of shapes in the dictionary.", 40, 2, 120)
            .requiringTraining();
    static final Setting<Integer> OBJECT_PATCHES = Setting.ofInt(
                    "object-patches",
                    "Object patches",
                    "The number of appearance clusters for the object's interior.",
                    100,
                    1,
                    120)
            .requiringTraining();
    static final Setting<Integer> MIDGROUND_PATCHES = Setting.ofInt(
                    "midground-patches",
                    "Midground patches",
                    "The number of appearance clusters for each boundary shape.",
                    6,
                    1,
                    20)
            .requiringTraining();
    static final Setting<Integer> STROKE_PATCHES = Setting.ofInt(
            "stroke-patches", "Stroke patches", "The number of appearance clusters for each stroke label.", 12, 1, 100);
    static final Setting<Integer> HYPOTHESES =
            Setting.ofInt("hypotheses", "Hypotheses", "The number of candidate shapes per grid cell.", 10, 2, 15);
    static final Setting<PatchDistanceMetric> DISTANCE_METRIC = Setting.ofEnum(
            "measure",
            "Patch distance",
            "Sum of squared differences, or normalized cross-correlation.",
            PatchDistanceMetric.SSD);
    static final Setting<ColorSpace> COLOR_SPACE =
            Setting.ofEnum("colour", "Color space", "The color space in which patches are compared.", ColorSpace.RGB);
    static final Setting<Double> IMAGE_NOISE = Setting.ofDouble(
            "image-noise",
            "Image noise",
            "σi: the standard deviation between a cell and its composite.",
            0.05,
            0.01,
            1);
    static final Setting<Double> SHAPE_NOISE = Setting.ofDouble(
            "shape-noise", "Shape noise", "σs: the standard deviation between neighboring shapes.", 0.3, 0.1, 10);
    static final Setting<Double> APPEARANCE_NOISE = Setting.ofDouble(
            "appearance-noise",
            "Appearance noise",
            "σa: the standard deviation between neighboring composites.",
            0.3,
            0.05,
            10);
    static final Setting<Double> ADJACENCY = Setting.ofDouble(
            "adjacency", "Adjacency weight", "λ: the weight of shape co-occurrence in the pairwise term.", 0.1, 0, 1);

    static final List<Setting<?>> ALL = Stream.concat(
                    BeliefPropagationConfig.SETTINGS.stream(),
                    Stream.<Setting<?>>of(
                            HYPOTHESES,
                            DISTANCE_METRIC,
                            COLOR_SPACE,
                            ShottonTrainer.FIRM_STROKES,
                            STROKE_PATCHES,
                            IMAGE_NOISE,
                            SHAPE_NOISE,
                            APPEARANCE_NOISE,
                            ADJACENCY,
                            WORKING_SIDE,
                            SHAPES,
                            OBJECT_PATCHES,
                            MIDGROUND_PATCHES,
                            Trainer.SEED))
            .toList();

    private ShottonSettings() {}

    static PairwiseParameters getPairwiseParameters(Settings settings) {
        return new PairwiseParameters(
                settings.get(ADJACENCY), settings.get(SHAPE_NOISE), settings.get(APPEARANCE_NOISE));
    }
}
