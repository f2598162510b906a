/**
 * The {@code standard} method: a cascade of gradient-boosted tree stages, a shape MRF and boundary refinement. {@code
 * StandardPipeline} lists the stages, which are implemented in the subpackages.
 */
@NullMarked
package figment.engine.standard;

import org.jspecify.annotations.NullMarked;
