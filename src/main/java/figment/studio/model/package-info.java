/** The read-only observable state that the views render, its value types, and the display settings. */
@NullMarked
package figment.studio.model;

import org.jspecify.annotations.NullMarked;
