/** The in-memory serialized form of a model, independent of the file format: named arrays and strings. */
@NullMarked
package figment.engine.serialization;

import org.jspecify.annotations.NullMarked;
