/** The options that several subcommands share, and the run of the solver that they set up. */
package dev.tilechol.solver.cli.options;
