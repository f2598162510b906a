/**
 * The project API: a directory of images and annotations, with the services that the studio and the command line share.
 */
@NullMarked
package figment.project;

import org.jspecify.annotations.NullMarked;
