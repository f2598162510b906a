/** Views for reviewing many masks at once: bulk review, the learning curve and suspected label errors. */
@NullMarked
package figment.studio.view.review;

import org.jspecify.annotations.NullMarked;
