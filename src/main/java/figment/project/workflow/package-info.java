/** Operations on a whole project: model and prediction caches, active learning, local mask updates and export runs. */
@NullMarked
package figment.project.workflow;

import org.jspecify.annotations.NullMarked;
