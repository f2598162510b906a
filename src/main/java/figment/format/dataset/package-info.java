/** Dataset import: directory layouts, pairing by file name, and the interpretation of label images and trimaps. */
@NullMarked
package figment.format.dataset;

import org.jspecify.annotations.NullMarked;
