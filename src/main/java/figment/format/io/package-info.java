/** Shared I/O utilities: JSON, CSV, directory locks, message formatting and memory-bounded parallel file processing. */
@NullMarked
package figment.format.io;

import org.jspecify.annotations.NullMarked;
