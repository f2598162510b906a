/**
 * Borenstein and Ullman's top-down segmentation, which covers an image with class-specific fragments. Section and
 * equation numbers refer to Shotton 2004, chapter 3 and appendix D.
 */
@NullMarked
package figment.engine.borenstein;

import org.jspecify.annotations.NullMarked;
