/** Renders synthetic images with exact masks, for the samples and tests. Start at {@link Sample}. */
@NullMarked
package figment.dev.sample;

import org.jspecify.annotations.NullMarked;
