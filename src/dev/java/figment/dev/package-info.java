/** Development tools, which are excluded from the jar. */
@NullMarked
package figment.dev;

import org.jspecify.annotations.NullMarked;
