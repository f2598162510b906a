/** The window that displays part correspondences between two images. */
@NullMarked
package figment.studio.view.inference.matching;

import org.jspecify.annotations.NullMarked;
