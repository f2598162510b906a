/** The viewer for the fragment covers of the Borenstein-Ullman methods. */
@NullMarked
package figment.studio.view.inference.cover;

import org.jspecify.annotations.NullMarked;
