/** Readers for vector and run-length annotation formats, and their rasterization. */
@NullMarked
package figment.format.annotation;

import org.jspecify.annotations.NullMarked;
