/** The execution context of long-running operations: parallel loops, cancellation and progress reporting. */
@NullMarked
package figment.job;

import org.jspecify.annotations.NullMarked;
