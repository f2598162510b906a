package figment.engine.standard;

import figment.engine.CannotLearnException;
import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.boosting.TrainingContext;
import figment.engine.serialization.ModelArchive;
import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import figment.engine.shape.CellGeometry;
import figment.engine.shape.GenericShapes;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.TrainedShapes;
import figment.engine.spi.ModelMetadata;
import figment.engine.spi.Trainer;
import figment.engine.standard.pipeline.SharedParameters;
import figment.engine.standard.pipeline.TrainingState;
import figment.engine.training.DatasetStatistics;
import figment.engine.training.ProcessingResolutions;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import figment.job.Job;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** Trains the {@code standard} method: selects a pipeline from the statistics of the examples, and trains its stages. */
public final class StandardTrainer implements Trainer {
    /** Grid cells of 7×7 working pixels, with a border of 2 pixels that overlaps the neighbors. */
    public static final CellGeometry CELL_GEOMETRY = new CellGeometry(7, 2);

    @Override
    public List<Setting<?>> settings() {
        return StandardSettings.ALL;
    }

    @Override
    public int revision() {
        return 7;
    }

    /** A revision 6 model has the tree pipeline, with the same stages and channels. */
    @Override
    public int oldestRevision() {
        return 6;
    }

    @Override
    public boolean supportsStrokeExamples() {
        return true;
    }

    @Override
    public Model train(List<Example> examples, Settings settings, Job job) {
        job.reportProgress("Reading the examples", 0);
        Optional<DatasetStatistics> statistics = DatasetStatistics.of(examples, job);
        if (statistics.isEmpty()) {
            if (examples.stream().anyMatch(example -> example.strokes().isPresent()))
                throw new CannotLearnException(
                        "training on strokes needs object strokes too, but there are only background strokes");
            return createScribbleOnlyModel(new ModelMetadata(Method.STANDARD, settings, examples.size()));
        }
        if (StandardPipeline.selectStages(statistics.get()).equals(StandardPipeline.NETWORK_STAGES))
            return trainNetworkPipeline(examples, statistics.get(), settings, job);
        List<Example> withMasks =
                examples.stream().filter(example -> example.strokes().isEmpty()).toList();
        return trainTreePipeline(withMasks, statistics.get(), settings, job);
    }

    private static Model trainNetworkPipeline(
            List<Example> examples, DatasetStatistics statistics, Settings settings, Job job) {
        if (!statistics.hasMasks() && examples.stream().allMatch(StandardTrainer::lacksBackground))
            throw new CannotLearnException(
                    "training on strokes needs background strokes too, but there are only object strokes");
        SharedParameters parameters = new SharedParameters(
                new ModelMetadata(Method.STANDARD, settings, examples.size()),
                ProcessingResolutions.fromThicknesses(DoubleStream.of(statistics.thickness())),
                GenericShapes.createEmptyDictionary(CELL_GEOMETRY),
                examples.size());
        TrainingState state = new TrainingState(parameters, examples, statistics, List.of(), List.of());
        TrainingContext context = new TrainingContext(new SplittableRandom(settings.get(SEED)), 1, job);
        return new StandardModel(parameters, StandardPipeline.train(StandardPipeline.NETWORK_STAGES, state, context));
    }

    private static boolean lacksBackground(Example example) {
        return example.strokes()
                .filter(strokes -> FloatImageOps.sum(strokes.computeBackgroundCoverage(new Size(1, 1))) == 0)
                .isPresent();
    }

    private static Model trainTreePipeline(
            List<Example> examples, DatasetStatistics statistics, Settings settings, Job job) {
        SplittableRandom random = new SplittableRandom(settings.get(SEED));
        TrainingSet trainingSet = TrainingSet.of(examples, CELL_GEOMETRY.cellSize(), random, job);
        ModelMetadata metadata = new ModelMetadata(Method.STANDARD, settings, examples.size());
        if (trainingSet.samples().isEmpty()) return createScribbleOnlyModel(metadata);

        job.reportProgress("Clustering shapes", 0.05);
        ShapeDictionary shapes = TrainedShapes.train(
                        trainingSet.createWorkingMasks(),
                        CELL_GEOMETRY,
                        settings.get(StandardSettings.SHAPE_COUNT),
                        random.split(),
                        job)
                .dictionary();

        SharedParameters parameters = new SharedParameters(
                metadata,
                trainingSet.resolutions(),
                shapes,
                trainingSet.positiveExamples().size());
        TrainingState state = new TrainingState(
                parameters, examples, statistics, trainingSet.samples(), trainingSet.negativeSamples());
        TrainingContext context = new TrainingContext(random, trainingSet.computeBudgetFraction(), job);
        return new StandardModel(
                parameters,
                StandardPipeline.train(StandardPipeline.TREE_STAGES, state, context.withProgressRange(0.1, 1)));
    }

    @Override
    public Model createUntrained(Settings settings) {
        return createScribbleOnlyModel(new ModelMetadata(Method.STANDARD, settings, 0));
    }

    private static Model createScribbleOnlyModel(ModelMetadata metadata) {
        ShapeDictionary shapes = GenericShapes.createDictionary(CELL_GEOMETRY);
        return new StandardModel(
                new SharedParameters(metadata, ProcessingResolutions.UNTRAINED, shapes, 0), StandardPipeline.UNTRAINED);
    }

    @Override
    public Model load(ModelMetadata metadata, ModelArchive archive) {
        return StandardModel.load(metadata, archive);
    }
}
