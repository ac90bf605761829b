/** The subcommands on Gaussian processes, and the model file that they share. */
package dev.tilechol.solver.cli.statistics;
