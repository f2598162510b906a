/** One exporter per output format, with contour extraction and region measurements. */
@NullMarked
package figment.format.export;

import org.jspecify.annotations.NullMarked;
