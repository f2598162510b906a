/** Dialogs and commands for image sources, annotation import, pixel calibration and export. */
@NullMarked
package figment.studio.view.importexport;

import org.jspecify.annotations.NullMarked;
