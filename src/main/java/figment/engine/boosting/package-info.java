/**
 * Gradient-boosted oblivious decision trees for per-pixel classification, independent of what the feature channels
 * represent.
 */
@NullMarked
package figment.engine.boosting;

import org.jspecify.annotations.NullMarked;
