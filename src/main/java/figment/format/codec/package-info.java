/** Image decoding and encoding: raw samples, bit depth, EXIF orientation, TIFF metadata and animated GIF. */
@NullMarked
package figment.format.codec;

import org.jspecify.annotations.NullMarked;
