/** The image canvas: viewport, layer base classes and input dispatch to tools. */
@NullMarked
package figment.studio.view.editor.canvas;

import org.jspecify.annotations.NullMarked;
