/** What every subcommand is built from: its interface, the user's console and its result. */
package dev.tilechol.solver.cli.frame;
