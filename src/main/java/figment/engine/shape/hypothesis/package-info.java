/** Selects the shape hypotheses of each grid cell, applies pins, and builds the MRF over the cells. */
@NullMarked
package figment.engine.shape.hypothesis;

import org.jspecify.annotations.NullMarked;
