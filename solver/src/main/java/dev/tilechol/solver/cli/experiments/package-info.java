/** The commands that time other commands: scale and compare. */
package dev.tilechol.solver.cli.experiments;
