/** K-means clustering and nearest-centroid assignment, computed with the matrix product kernel. */
@NullMarked
package figment.engine.clustering;

import org.jspecify.annotations.NullMarked;
