/** The belief propagation viewer: iteration playback, charts, trial parameters and the message-passing demo. */
@NullMarked
package figment.studio.view.inference.iteration;

import org.jspecify.annotations.NullMarked;
