/** The cell grid and the dictionary of local shapes, with its training, co-occurrence statistics and serialization. */
@NullMarked
package figment.engine.shape;

import org.jspecify.annotations.NullMarked;
