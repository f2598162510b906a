package figment.engine.shotton;

import figment.engine.Model;
import figment.engine.ModelDescription;
import figment.engine.Segmenter;
import figment.engine.serialization.ModelArchive;
import figment.engine.setting.Settings;
import figment.engine.shape.CellGeometry;
import figment.engine.shape.CellGrid;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.ShapeDictionarySerializer;
import figment.engine.spi.ModelMetadata;
import figment.engine.spi.ModelWithMetadata;
import figment.image.Photo;
import figment.image.Size;
import figment.job.Job;
import java.util.List;

/** A {@code shotton-2004} model: a shape dictionary and an appearance model. */
record ShottonModel(ModelMetadata metadata, ShapeDictionary shapes, ClassAppearance appearance)
        implements ModelWithMetadata {
    /** The report's cell size p and border width b. */
    static final CellGeometry CELL_GEOMETRY = new CellGeometry(9, 2);

    /** Marks soft strokes as the user's choice. Files without this entry may store them as their version's default. */
    static final String SOFT_STROKES_KEY = "soft-strokes-requested";

    static CellGrid createGrid(Size imageSize, Settings settings) {
        int side = settings.get(ShottonSettings.WORKING_SIDE);
        return CellGrid.of(imageSize, side * side, CELL_GEOMETRY.cellSize());
    }

    @Override
    public Model withSettings(Settings settings) {
        return new ShottonModel(metadata.withSettings(settings), shapes, appearance);
    }

    @Override
    public Segmenter prepare(Photo image, Job job) {
        return new ShottonSegmenter(this, image, job);
    }

    @Override
    public ModelArchive save() {
        ModelArchive archive = metadata.toArchive();
        ShapeDictionarySerializer.save(shapes, archive);
        appearance.save(archive);
        if (!settings().get(ShottonTrainer.FIRM_STROKES)) archive.put(SOFT_STROKES_KEY, "true");
        return archive;
    }

    @Override
    public ModelDescription describe() {
        return new ModelDescription(shapes, appearance.objectPatches(), appearance::getMidgroundPatches, List.of());
    }
}
