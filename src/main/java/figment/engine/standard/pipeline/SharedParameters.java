package figment.engine.standard.pipeline;

import figment.engine.shape.ShapeDictionary;
import figment.engine.spi.ModelMetadata;
import figment.engine.training.ProcessingResolutions;

/**
 * The model parameters that are fixed before any stage is trained, and that every stage may read.
 *
 * @param metadata the settings and the number of training examples
 * @param positiveCount the number of examples that contain the object, which excludes negative ones
 */
public record SharedParameters(
        ModelMetadata metadata, ProcessingResolutions resolutions, ShapeDictionary shapes, int positiveCount) {}
