/** Canvas tools, which translate pointer gestures into edits and selections. */
@NullMarked
package figment.studio.view.editor.tool;

import org.jspecify.annotations.NullMarked;
