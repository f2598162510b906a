/** Image-level estimates of a prediction's quality: whether the object is present, and the IoU of the mask. */
@NullMarked
package figment.engine.standard.quality;

import org.jspecify.annotations.NullMarked;
