/** The user settings of the methods, with the metadata that a form or a command line needs to present them. */
@NullMarked
package figment.engine.setting;

import org.jspecify.annotations.NullMarked;
