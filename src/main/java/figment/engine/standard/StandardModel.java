package figment.engine.standard;

import figment.engine.Model;
import figment.engine.ModelDescription;
import figment.engine.Segmenter;
import figment.engine.serialization.ModelArchive;
import figment.engine.setting.Settings;
import figment.engine.shape.ShapeDictionarySerializer;
import figment.engine.spi.ModelMetadata;
import figment.engine.spi.ModelWithMetadata;
import figment.engine.standard.pipeline.SharedParameters;
import figment.engine.training.ProcessingResolutions;
import figment.image.Photo;
import figment.job.Job;

/** A model of the {@code standard} method. Without positive examples it has generic shapes and the untrained pipeline. */
record StandardModel(SharedParameters parameters, StandardPipeline pipeline) implements ModelWithMetadata {
    private static final String POSITIVE_COUNT_KEY = "positives";

    static StandardModel load(ModelMetadata metadata, ModelArchive archive) {
        SharedParameters parameters = new SharedParameters(
                metadata,
                ProcessingResolutions.load(archive),
                ShapeDictionarySerializer.load(archive, StandardTrainer.CELL_GEOMETRY),
                // Revision 6 stores only the total.
                archive.containsArray(POSITIVE_COUNT_KEY)
                        ? archive.getInt(POSITIVE_COUNT_KEY, 0, metadata.exampleCount())
                        : metadata.exampleCount());
        return new StandardModel(parameters, StandardPipeline.load(archive));
    }

    @Override
    public ModelMetadata metadata() {
        return parameters.metadata();
    }

    @Override
    public ModelDescription describe() {
        return ModelDescription.of(parameters.shapes(), pipeline.describe(parameters.resolutions()));
    }

    @Override
    public Model withSettings(Settings settings) {
        return new StandardModel(
                new SharedParameters(
                        metadata().withSettings(settings),
                        parameters.resolutions(),
                        parameters.shapes(),
                        parameters.positiveCount()),
                pipeline);
    }

    @Override
    public Segmenter prepare(Photo image, Job job) {
        return new StandardSegmenter(this, image, job);
    }

    @Override
    public ModelArchive save() {
        ModelArchive archive = metadata().toArchive();
        parameters.resolutions().save(archive);
        ShapeDictionarySerializer.save(parameters.shapes(), archive);
        archive.put(POSITIVE_COUNT_KEY, parameters.positiveCount());
        pipeline.save(archive);
        return archive;
    }
}
