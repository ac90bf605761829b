/** The subcommands and options that explain a run or a machine. */
package dev.tilechol.solver.cli.diagnosis;
