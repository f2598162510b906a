/** Training data preparation: processing resolutions, data augmentation and fold assignment. */
@NullMarked
package figment.engine.training;

import org.jspecify.annotations.NullMarked;
