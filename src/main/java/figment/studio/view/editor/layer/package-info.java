/** The canvas layers and their painters: image, segmentation, strokes and belief propagation overlays. */
@NullMarked
package figment.studio.view.editor.layer;

import org.jspecify.annotations.NullMarked;
