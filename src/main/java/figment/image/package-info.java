/** Image containers (color images, masks, trimaps and byte planes), their geometry types and mask agreement metrics. */
@NullMarked
package figment.image;

import org.jspecify.annotations.NullMarked;
