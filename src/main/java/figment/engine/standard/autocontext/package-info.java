/**
 * The boosted-tree stages that refine an earlier stage's logits (auto-context): the coarse iterations, their repetition
 * on a region of interest, and the fine stage at the working resolution.
 */
@NullMarked
package figment.engine.standard.autocontext;

import org.jspecify.annotations.NullMarked;
