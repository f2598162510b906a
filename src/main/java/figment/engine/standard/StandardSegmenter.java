package figment.engine.standard;

import figment.engine.Diagnostics;
import figment.engine.Segmentation;
import figment.engine.Segmenter;
import figment.engine.mrf.Beliefs;
import figment.engine.shape.CellGrid;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.engine.spi.EmptySegmentation;
import figment.engine.standard.boundary.AlphaMatting;
import figment.engine.standard.fragment.FragmentStage;
import figment.engine.standard.fragment.FragmentVote;
import figment.engine.standard.interactive.StrokeInfluence;
import figment.engine.standard.interactive.StrokeRegionGrower;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.PipelineStage;
import figment.engine.standard.pipeline.Prediction;
import figment.engine.standard.pipeline.UserInput;
import figment.image.Mask;
import figment.image.PatchConstraint;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Trimap;
import figment.image.ops.LogitMath;
import figment.image.ops.UpsampledPlane;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The stages of a {@link StandardModel}, prepared for one image. Each call runs their predictors in order. With a trained
 * model, the result differs from the {@link StrokeFreeResult} only within the {@link StrokeInfluence}, whatever the
 * stages compute elsewhere.
 */
final class StandardSegmenter implements Segmenter {
    private final Photo image;
    private final Photo workingImage;
    private final CellGrid grid;
    private final boolean isTrained;
    private final List<PipelineStage.Predictor> predictors;

    /** A cache that does not affect results. Concurrent calls may each compute it. */
    private volatile @Nullable StrokeFreeResult lastStrokeFreeResult;

    StandardSegmenter(StandardModel model, Photo image, Job job) {
        this.image = image;
        grid = model.parameters().resolutions().createGrid(image.size(), StandardTrainer.CELL_GEOMETRY.cellSize());
        isTrained = model.pipeline().isTrained();
        ImageState state = new ImageState(model.parameters(), image, grid);
        workingImage = state.getWorkingImage();
        predictors = model.pipeline().prepare(state, job);
    }

    @Override
    public Segmentation segment(Trimap trimap, List<PatchConstraint> pins, Job job) {
        trimap.requireSize(image.size());
        if (!isTrained && trimap.isBlank()) return new EmptySegmentation(Mask.empty(image.size()));
        UserInput input = UserInput.of(trimap, pins, grid.workingSize());
        if (!isTrained) return runPredictors(input, UnaryOperator.identity(), job);
        Trimap prompt = StrokeFreeResult.removeStrokes(trimap);
        if (prompt.equals(trimap)) {
            Result result = runPredictors(input, UnaryOperator.identity(), job);
            cacheStrokeFreeResult(result);
            return result;
        }
        StrokeFreeResult baseline = getStrokeFreeResult(prompt, pins, job);
        StrokeInfluence influence = baseline.regionGrower().computeInfluence(trimap);
        return runPredictors(
                input.withOutputBounds(influence.findBounds(image.size())),
                corrected -> trimap.overlayOn(influence.limitChange(baseline.probability(), corrected)),
                job);
    }

    private StrokeFreeResult getStrokeFreeResult(Trimap prompt, List<PatchConstraint> pins, Job job) {
        StrokeFreeResult cached = lastStrokeFreeResult;
        if (cached != null && cached.isResultFor(prompt, pins)) return cached;
        return cacheStrokeFreeResult(
                runPredictors(UserInput.of(prompt, pins, grid.workingSize()), UnaryOperator.identity(), job));
    }

    private StrokeFreeResult cacheStrokeFreeResult(Result result) {
        StrokeFreeResult strokeFreeResult = new StrokeFreeResult(
                result.input.trimap(),
                List.copyOf(result.input.pins()),
                result.probability(),
                StrokeRegionGrower.of(workingImage, result.prediction.logits()));
        lastStrokeFreeResult = strokeFreeResult;
        return strokeFreeResult;
    }

    /** {@code changeLimiter} maps the last stage's probability to the result's. */
    private Result runPredictors(UserInput input, UnaryOperator<Plane> changeLimiter, Job job) {
        // The state after any MRF stage is kept, so that the later stages can be rerun under other beliefs.
        Prediction prediction = Prediction.EMPTY;
        int stageIndex = 0;
        while (prediction.mrfOutput().isEmpty() && stageIndex < predictors.size())
            prediction = predictors.get(stageIndex++).predict(input, prediction, job);
        return new Result(input, prediction, predictors.subList(stageIndex, predictors.size()), changeLimiter, job);
    }

    private final class Result implements Segmentation, Diagnostics {
        private final UserInput input;
        private final Prediction afterMrf;
        private final List<PipelineStage.Predictor> remainingPredictors;
        private final UnaryOperator<Plane> changeLimiter;
        private final Prediction prediction;
        private final Plane probability;

        Result(
                UserInput input,
                Prediction afterMrf,
                List<PipelineStage.Predictor> remainingPredictors,
                UnaryOperator<Plane> changeLimiter,
                Job job) {
            this.input = input;
            this.afterMrf = afterMrf;
            this.remainingPredictors = remainingPredictors;
            this.changeLimiter = changeLimiter;
            Prediction current = afterMrf;
            for (PipelineStage.Predictor predictor : remainingPredictors)
                current = predictor.predict(input, current, job);
            prediction = current;
            probability = changeLimiter.apply(current.probability().orElseThrow());
        }

        @Override
        public Plane probability() {
            return probability;
        }

        @Override
        public Plane alpha(Job job) {
            return AlphaMatting.computeAlpha(image, input.trimap(), mask(), job);
        }

        @Override
        public OptionalDouble confidence() {
            return prediction.expectedIou();
        }

        @Override
        public Optional<CellMrfResult> cells() {
            return afterMrf.mrfOutput().map(Prediction.MrfOutput::cells);
        }

        @Override
        public Diagnostics diagnostics() {
            return this;
        }

        @Override
        public Segmentation segmentWithBeliefs(Beliefs beliefs, Job job) {
            if (afterMrf.mrfOutput().isEmpty()) return Diagnostics.super.segmentWithBeliefs(beliefs, job);
            Prediction.MrfOutput mrfOutput = afterMrf.mrfOutput().get().withBeliefs(beliefs);
            return new Result(input, afterMrf.withMrfOutput(mrfOutput), remainingPredictors, changeLimiter, job);
        }

        @Override
        public List<FragmentVote> listVotes(int cell) {
            for (PipelineStage.Predictor predictor : predictors) {
                if (predictor instanceof FragmentStage.VotePredictor voter)
                    return voter.listVotes(grid.getCellBounds(cell), image.size());
            }
            return List.of();
        }

        @Override
        public List<StageOutput> listStageOutputs() {
            List<StageOutput> stages = new ArrayList<>();
            for (Prediction.StageLogits output : prediction.stageLogits()) {
                Plane probability = new UpsampledPlane(LogitMath.toProbabilities(output.logits()), image.size());
                stages.add(new StageOutput(output.displayName(), probability));
            }
            afterMrf.mrfOutput().ifPresent(output -> {
                stages.add(new StageOutput(
                        "Shape MRF", new UpsampledPlane(output.maps().shapeProbability(), image.size())));
                stages.add(new StageOutput("Boundary", probability()));
            });
            return stages;
        }
    }
}
