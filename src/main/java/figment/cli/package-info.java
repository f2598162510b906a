/** The command-line interface: one picocli class per command, which parses options, calls the library and prints. */
@NullMarked
package figment.cli;

import org.jspecify.annotations.NullMarked;
