/** The `tilechol` command: picks a subcommand, runs it, and turns failures into exit codes. */
package dev.tilechol.solver.cli;
