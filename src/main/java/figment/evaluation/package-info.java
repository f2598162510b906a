/** Evaluation against ground truth: metrics, simulated clicks, cross-validation, HTML reports and active learning. */
@NullMarked
package figment.evaluation;

import org.jspecify.annotations.NullMarked;
