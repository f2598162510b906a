package figment.engine.standard;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.TrainingContext;
import figment.engine.features.OpponentColorImage;
import figment.engine.mrf.BeliefPropagationConfig;
import figment.engine.setting.Settings;
import figment.engine.shape.CellGrid;
import figment.engine.shape.hypothesis.CellHypotheses;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.engine.shape.hypothesis.ContourCosts;
import figment.engine.shape.hypothesis.LogitHypothesisSelector;
import figment.engine.shape.hypothesis.PairwiseParameters;
import figment.engine.shape.hypothesis.PinNeighborhood;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.ParameterFreeStage;
import figment.engine.standard.pipeline.PipelineStage;
import figment.engine.standard.pipeline.Prediction;
import figment.engine.standard.pipeline.SharedParameters;
import figment.engine.standard.pipeline.TrainingState;
import figment.engine.training.AugmentedSample;
import figment.image.PatchConstraint;
import figment.image.Photo;
import figment.job.Job;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Selects shape hypotheses for each grid cell from the working-resolution logits, and runs belief propagation on the
 * MRF over the cells (Shotton 2004, chapter 4). Pins clamp their cells. The hyperparameters are user settings, and the
 * shape dictionary is one of the {@link SharedParameters}.
 */
final class ShapeMrfStage implements ParameterFreeStage {
    /** The report's λ. */
    private static final double COOCCURRENCE_WEIGHT = 0.1;

    /** The report's σs. */
    private static final double SHAPE_SIGMA = 0.3;

    /** σs where the contour costs also couple the cells. */
    private static final float CONTRAST_SENSITIVE_SHAPE_SIGMA = 0.38f;

    private final boolean isContrastSensitive;

    /** Creates the stage of a trained model, whose logits already follow the image edges. */
    ShapeMrfStage() {
        this(false);
    }

    private ShapeMrfStage(boolean isContrastSensitive) {
        this.isContrastSensitive = isContrastSensitive;
    }

    /** Creates the stage of an untrained model, which adds {@link ContourCosts} to the potentials. */
    static ShapeMrfStage createContrastSensitive() {
        return new ShapeMrfStage(true);
    }

    @Override
    public String id() {
        return "shape-mrf";
    }

    @Override
    public double getTrainingCost() {
        return 0.2;
    }

    /** Fits nothing, but computes the MRF's output for the boundary stage to train on. */
    @Override
    public Optional<PipelineStage> train(TrainingState state, TrainingContext context) {
        context.job().reportProgress("Running belief propagation", 0);
        List<TrainingState.FineResult> fineResults = state.getFineResults();
        state.replaceWithMrfResults(context.job().map(fineResults.size(), i -> {
            AugmentedSample sample = state.getSamples().get(i);
            Photo workingImage = sample.renderWorking().image();
            GrayF32 logits = fineResults.get(i).logits();
            return runInference(
                            state.getParameters(), workingImage, sample.grid(), logits, List.of(), null, Job.serial())
                    .maps();
        }));
        return Optional.of(this);
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        SharedParameters parameters = state.getParameters();
        Photo workingImage = state.getWorkingImage();
        CellGrid grid = state.getGrid();
        ContourCosts contourCosts = isContrastSensitive
                ? ContourCosts.of(OpponentColorImage.of(workingImage).computeGradientCosts())
                : null;
        return (input, previous, predictionJob) -> {
            GrayF32 logits = PinNeighborhood.attenuateLogits(previous.logits(), input.pins(), grid);
            return previous.withMrfOutput(
                    runInference(parameters, workingImage, grid, logits, input.pins(), contourCosts, predictionJob));
        };
    }

    private static Prediction.MrfOutput runInference(
            SharedParameters parameters,
            Photo workingImage,
            CellGrid grid,
            GrayF32 logits,
            List<PatchConstraint> pins,
            @Nullable ContourCosts contourCosts,
            Job job) {
        Settings settings = parameters.metadata().settings();
        float unaryWeight = settings.get(StandardSettings.UNARY_WEIGHT).floatValue();
        int hypothesisCount = settings.get(StandardSettings.HYPOTHESIS_COUNT);
        CellHypotheses hypotheses = LogitHypothesisSelector.selectHypotheses(
                logits, unaryWeight, grid, parameters.shapes(), hypothesisCount, pins, job);
        if (contourCosts != null) hypotheses = contourCosts.addInteriorCosts(hypotheses);
        double shapeSigma = contourCosts == null ? SHAPE_SIGMA : CONTRAST_SENSITIVE_SHAPE_SIGMA;
        PairwiseParameters pairwise = new PairwiseParameters(COOCCURRENCE_WEIGHT, shapeSigma, 1, contourCosts);
        CellMrfResult cells =
                new CellMrfResult(workingImage, hypotheses, pairwise, BeliefPropagationConfig.of(settings), job);
        return Prediction.MrfOutput.of(cells, logits, cells.beliefs());
    }
}
