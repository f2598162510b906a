/**
 * Nearest-neighbor mask transfer: windows of the training images (fragments) vote with their masks on similar windows
 * of a query image.
 */
@NullMarked
package figment.engine.standard.fragment;

import org.jspecify.annotations.NullMarked;
