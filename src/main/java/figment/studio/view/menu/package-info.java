/** Menu and toolbar commands, one class per group. */
@NullMarked
package figment.studio.view.menu;

import org.jspecify.annotations.NullMarked;
