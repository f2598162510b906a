/**
 * The stage interface of the {@code standard} method, and the data that stages exchange in training and inference.
 *
 * <p>Maps have one of three resolutions. The <i>working</i> resolution is that of the MRF's grid, the <i>coarse</i>
 * resolution is half of it, and the <i>boundary</i> resolution is higher. Logits are natural log odds of foreground.
 */
@NullMarked
package figment.engine.standard.pipeline;

import org.jspecify.annotations.NullMarked;
