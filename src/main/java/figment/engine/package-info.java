/**
 * The public API for training and inference. The methods are implemented in the subpackages, without file access,
 * threads or UI.
 */
@NullMarked
package figment.engine;

import org.jspecify.annotations.NullMarked;
