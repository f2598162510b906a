package figment.engine.shotton;

import figment.engine.CannotLearnException;
import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.serialization.ModelArchive;
import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import figment.engine.shape.CellGrid;
import figment.engine.shape.GenericShapes;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.ShapeDictionarySerializer;
import figment.engine.shape.TrainedShapes;
import figment.engine.shape.TrainedShapes.WorkingMask;
import figment.engine.spi.ModelMetadata;
import figment.engine.spi.Trainer;
import figment.image.Photo;
import figment.job.Job;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Trains the shape dictionary, the shape co-occurrence tables and the appearance model (Shotton 2004, sections 4.4 and
 * 4.5).
 */
public final class ShottonTrainer implements Trainer {
    public static final Setting<Boolean> FIRM_STROKES = Setting.ofBoolean(
            "firm-strokes",
            "Hard strokes",
            "Painted pixels keep their label, and object strokes supply appearance patches. Off in the report.",
            true);

    /** Training samples a few thousand patches in total, so more examples would only use more memory. */
    private static final int MAX_EXAMPLES = 300;

    @Override
    public List<Setting<?>> settings() {
        return ShottonSettings.ALL;
    }

    @Override
    public int revision() {
        return 1;
    }

    @Override
    public Model train(List<Example> examples, Settings settings, Job job) {
        record DownsampledExample(Photo image, WorkingMask mask) {}
        List<Example> selectedExamples = Example.sampleEvenly(examples, MAX_EXAMPLES);
        job.reportProgress("Loading examples", 0);
        List<DownsampledExample> downsampled = job.map(selectedExamples.size(), i -> {
            Example example = selectedExamples.get(i);
            Photo image = example.image();
            CellGrid grid = ShottonModel.createGrid(image.size(), settings);
            WorkingMask mask =
                    new WorkingMask(example.id(), grid, example.mask().computeCoverage(grid.workingSize()));
            return new DownsampledExample(image.resize(grid.workingSize()), mask);
        });
        List<WorkingMask> masks =
                downsampled.stream().map(DownsampledExample::mask).toList();
        SplittableRandom random = new SplittableRandom(settings.get(SEED));

        job.reportProgress("Training the shape dictionary", 0.3);
        var shapes = TrainedShapes.train(
                masks, ShottonModel.CELL_GEOMETRY, settings.get(ShottonSettings.SHAPES), random, job);
        if (shapes.members().isEmpty()) {
            throw new CannotLearnException("no mask contains an object contour that is large enough to train on");
        }

        job.reportProgress("Training the appearance model", 0.8);
        ClassAppearance appearance = ClassAppearance.train(
                downsampled.stream().map(DownsampledExample::image).toList(),
                masks.stream().map(WorkingMask::coverage).toList(),
                shapes,
                settings.get(ShottonSettings.OBJECT_PATCHES),
                settings.get(ShottonSettings.MIDGROUND_PATCHES),
                random,
                job);
        return new ShottonModel(
                new ModelMetadata(Method.SHOTTON_2004, settings, examples.size()), shapes.dictionary(), appearance);
    }

    @Override
    public Model createUntrained(Settings settings) {
        ModelMetadata metadata = new ModelMetadata(Method.SHOTTON_2004, settings, 0);
        return new ShottonModel(
                metadata, GenericShapes.createDictionary(ShottonModel.CELL_GEOMETRY), ClassAppearance.NONE);
    }

    @Override
    public Model load(ModelMetadata metadata, ModelArchive archive) {
        ShapeDictionary shapes = ShapeDictionarySerializer.load(archive, ShottonModel.CELL_GEOMETRY);
        Settings settings = archive.texts().containsKey(ShottonModel.SOFT_STROKES_KEY)
                ? metadata.settings()
                : metadata.settings().with(FIRM_STROKES, true);
        return new ShottonModel(metadata.withSettings(settings), shapes, ClassAppearance.load(archive, shapes));
    }
}
