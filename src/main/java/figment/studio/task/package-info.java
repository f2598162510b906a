/**
 * Serial task queues that run computation and I/O off the JavaFX thread, and drop the results of cancelled requests.
 */
@NullMarked
package figment.studio.task;

import org.jspecify.annotations.NullMarked;
