/** Boundary refinement above the working resolution, upsampling to the full image size, and alpha matting. */
@NullMarked
package figment.engine.standard.boundary;

import org.jspecify.annotations.NullMarked;
