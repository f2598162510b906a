/** The model explorer, and the editor for training and inference settings. */
@NullMarked
package figment.studio.view.inference.explorer;

import org.jspecify.annotations.NullMarked;
