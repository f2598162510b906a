package figment.engine.standard;

import figment.engine.boosting.TrainingContext;
import figment.engine.serialization.ModelArchive;
import figment.engine.standard.autocontext.AutoContextStage;
import figment.engine.standard.autocontext.FineStage;
import figment.engine.standard.autocontext.RoiStage;
import figment.engine.standard.boundary.ColorBoundaryStage;
import figment.engine.standard.boundary.TreeBoundaryStage;
import figment.engine.standard.dense.LogitShiftStage;
import figment.engine.standard.dense.NetworkStage;
import figment.engine.standard.fragment.FragmentStage;
import figment.engine.standard.interactive.FewShotBlendStage;
import figment.engine.standard.interactive.ScribbleOnlyStage;
import figment.engine.standard.interactive.ScribbleStage;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.ParameterFreeStage;
import figment.engine.standard.pipeline.PipelineStage;
import figment.engine.standard.pipeline.TrainingState;
import figment.engine.standard.quality.QualityStage;
import figment.engine.training.DatasetStatistics;
import figment.engine.training.ProcessingResolutions;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The ordered stages of one model. {@link #selectStages} chooses them from the training set. */
final class StandardPipeline {
    /** The tree pipeline, in the order of both training and inference. They share one random generator in this order. */
    static final List<PipelineStage.Factory> TREE_STAGES = List.of(
            FragmentStage.Config.DEFAULT,
            AutoContextStage.Config.forIteration(1),
            AutoContextStage.Config.forIteration(2),
            AutoContextStage.Config.forIteration(3),
            RoiStage.Config.DEFAULT,
            ScribbleStage.Config.DEFAULT,
            FineStage.Config.DEFAULT,
            QualityStage.Config.DEFAULT,
            FewShotBlendStage.DEFAULT,
            new ShapeMrfStage(),
            TreeBoundaryStage.Config.DEFAULT);

    /** The network pipeline, for what the tree pipeline's fixed resolutions, 8-bit colors and complete masks cannot cover. */
    static final List<PipelineStage.Factory> NETWORK_STAGES =
            List.of(NetworkStage.Config.DEFAULT, new LogitShiftStage());

    /** Objects that are thinner than this at the tree pipeline's highest working resolution use the network, in pixels. */
    private static final double MIN_TREE_THICKNESS = 5;

    /** The stages of a model without positive examples, which segments from scribbles alone. */
    private static final List<ParameterFreeStage> UNTRAINED_STAGES =
            List.of(new ScribbleOnlyStage(), ShapeMrfStage.createContrastSensitive(), new ColorBoundaryStage());

    static final StandardPipeline UNTRAINED =
            new StandardPipeline(false, List.copyOf(UNTRAINED_STAGES), List.copyOf(UNTRAINED_STAGES));

    /** The archive entry that is 1 for a trained pipeline and 0 for an untrained one. */
    private static final String IS_TRAINED_KEY = "stages";

    private final boolean isTrained;
    private final List<PipelineStage.Factory> factories;
    private final List<PipelineStage> stages;

    private StandardPipeline(boolean isTrained, List<PipelineStage.Factory> factories, List<PipelineStage> stages) {
        this.isTrained = isTrained;
        this.factories = factories;
        this.stages = stages;
    }

    /** Returns {@link #NETWORK_STAGES} or {@link #TREE_STAGES}. */
    static List<PipelineStage.Factory> selectStages(DatasetStatistics statistics) {
        boolean isThin =
                statistics.thickness() * Math.sqrt(ProcessingResolutions.MAX_WORKING_PIXELS) < MIN_TREE_THICKNESS;
        // A single object in deep gray or RGB gains more from the trees' shape prior than it loses to 8-bit display
        // values.
        int channelCount = statistics.storedChannelCount();
        boolean needsStoredSamples = channelCount > 3 || (channelCount > 0 && !statistics.hasSingleObject());
        return !statistics.hasMasks() || isThin || needsStoredSamples ? NETWORK_STAGES : TREE_STAGES;
    }

    /** Trains each stage on the out-of-fold predictions of the earlier ones. */
    static StandardPipeline train(
            List<PipelineStage.Factory> candidates, TrainingState state, TrainingContext context) {
        List<PipelineStage.Factory> factories = new ArrayList<>();
        List<PipelineStage> stages = new ArrayList<>();
        double totalCost = candidates.stream()
                .mapToDouble(PipelineStage.Factory::getTrainingCost)
                .sum();
        double progress = 0;
        for (PipelineStage.Factory factory : candidates) {
            double nextProgress = progress + factory.getTrainingCost() / totalCost;
            factory.train(state, context.withProgressRange(progress, nextProgress))
                    .ifPresent(stage -> {
                        factories.add(factory);
                        stages.add(stage);
                    });
            progress = nextProgress;
        }
        return new StandardPipeline(true, List.copyOf(factories), List.copyOf(stages));
    }

    static StandardPipeline load(ModelArchive archive) {
        boolean isTrained = archive.getInt(IS_TRAINED_KEY, 0, 1) == 1;
        List<PipelineStage.Factory> supported = !isTrained
                ? UNTRAINED.factories
                : PipelineManifest.contains(archive, NetworkStage.Config.DEFAULT) ? NETWORK_STAGES : TREE_STAGES;
        List<PipelineStage.Factory> factories = supported.stream()
                .filter(factory -> factory.isStoredIn(archive))
                .toList();
        PipelineManifest.validate(archive, factories);
        return new StandardPipeline(
                isTrained,
                factories,
                factories.stream().map(factory -> factory.load(archive)).toList());
    }

    void save(ModelArchive archive) {
        archive.put(IS_TRAINED_KEY, isTrained ? 1 : 0);
        PipelineManifest.write(archive, factories);
        for (PipelineStage stage : stages) stage.save(archive);
    }

    /** Lists the stages and what training chose for them. */
    List<String> describe(ProcessingResolutions resolutions) {
        if (!isTrained) return List.of();
        List<String> lines = new ArrayList<>();
        lines.add("Stages: " + factories.stream().map(PipelineStage.Factory::id).collect(Collectors.joining(", ")));
        if (!factories.equals(NETWORK_STAGES)) {
            lines.add("Resolution: " + ProcessingResolutions.formatPixelCount(resolutions.workingPixelCount())
                    + " for the trees, up to "
                    + ProcessingResolutions.formatPixelCount(resolutions.boundaryPixelCount()) + " for the boundary");
        }
        stages.forEach(stage -> lines.addAll(stage.describe()));
        return lines;
    }

    boolean isTrained() {
        return isTrained;
    }

    /** Prepares every stage for one image, and returns the predictors in stage order. */
    List<PipelineStage.Predictor> prepare(ImageState state, Job job) {
        List<PipelineStage.Predictor> predictors = new ArrayList<>();
        for (PipelineStage stage : stages) predictors.add(state.prepareStage(stage, job));
        return List.copyOf(predictors);
    }
}
