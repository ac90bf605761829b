/** The subcommands that work on a matrix as such: `factor` and `solve`. */
package dev.tilechol.solver.cli.algebra;
