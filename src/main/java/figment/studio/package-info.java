/** The desktop application's entry point and composition root, which connects the model, controllers and views. */
@NullMarked
package figment.studio;

import org.jspecify.annotations.NullMarked;
