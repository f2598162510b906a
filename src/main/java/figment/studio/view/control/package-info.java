/** Named actions, and the keys, menu items and buttons that run them. */
@NullMarked
package figment.studio.view.control;

import org.jspecify.annotations.NullMarked;
