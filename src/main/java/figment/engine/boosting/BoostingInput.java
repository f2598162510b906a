package figment.engine.boosting;

import boofcv.struct.image.GrayF32;

/** The input of a {@link BoostedTreeEnsemble} for one image: features, and initial logits of the same size. */
public record BoostingInput(QuantizedFeatureStack featureStack, GrayF32 logits) {}
