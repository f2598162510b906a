/** The main window's layout, the panels around the canvas, file dialogs and user preferences. */
@NullMarked
package figment.studio.view.window;

import org.jspecify.annotations.NullMarked;
