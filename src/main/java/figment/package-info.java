/** The application entry point, which delegates to {@code figment.cli}. */
@NullMarked
package figment;

import org.jspecify.annotations.NullMarked;
