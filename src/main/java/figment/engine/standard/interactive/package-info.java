/** The stages that turn scribbles into logits, with a trained model or without one. */
@NullMarked
package figment.engine.standard.interactive;

import org.jspecify.annotations.NullMarked;
