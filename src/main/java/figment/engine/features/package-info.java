/**
 * Per-pixel features for the boosted trees. A {@link figment.engine.features.FeatureExtractor} is an ordered list of
 * named channels, computed from the image, from a previous prediction (auto-context) or from scribbles.
 */
@NullMarked
package figment.engine.features;

import org.jspecify.annotations.NullMarked;
