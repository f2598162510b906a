/**
 * Reproduces the experiments of Shotton's 2004 report on any dataset. Section, figure and equation numbers are the
 * report's.
 */
@NullMarked
package figment.evaluation.experiment;

import org.jspecify.annotations.NullMarked;
