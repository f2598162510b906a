/** Performance-critical numeric loops, with scalar and Vector API implementations that give identical results. */
@NullMarked
package figment.kernel;

import org.jspecify.annotations.NullMarked;
