/** The `tilechol` command: picks a subcommand, runs it, and turns failures into exit codes. */
@NullMarked
package dev.tilechol.cli;

import org.jspecify.annotations.NullMarked;
