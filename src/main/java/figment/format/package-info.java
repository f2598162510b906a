/** The public API for reading and writing images, datasets and models. The subpackages implement the file formats. */
@NullMarked
package figment.format;

import org.jspecify.annotations.NullMarked;
