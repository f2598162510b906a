/** What a segmentation method implements to be listed in {@link figment.engine.Method}, and the parts that all methods share. */
@NullMarked
package figment.engine.spi;

import org.jspecify.annotations.NullMarked;
