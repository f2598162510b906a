/** Pairwise Markov random fields, with loopy belief propagation and exact inference. Independent of images. */
@NullMarked
package figment.engine.mrf;

import org.jspecify.annotations.NullMarked;
