/**
 * Bart and Ullman's class-based matching of object parts between two images. Equation numbers refer to their
 * appendices.
 */
@NullMarked
package figment.engine.matching;

import org.jspecify.annotations.NullMarked;
