/** The cell inspector: a grid cell's hypotheses, and the unary and pairwise terms behind their beliefs. */
@NullMarked
package figment.studio.view.inference.inspector;

import org.jspecify.annotations.NullMarked;
