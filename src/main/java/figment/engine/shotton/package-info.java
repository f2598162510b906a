/**
 * The {@code shotton-2004} method: an MRF over grid cells whose hypotheses are composites of appearance patches
 * (Shotton 2004, chapter 4).
 */
@NullMarked
package figment.engine.shotton;

import org.jspecify.annotations.NullMarked;
