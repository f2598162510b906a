/** The project directory on disk: manifest, annotations, locking and the write-behind queue. */
@NullMarked
package figment.project.storage;

import org.jspecify.annotations.NullMarked;
