/** The commands that measure this machine: {@code network} and {@code tune}. */
package dev.tilechol.solver.cli.machine;
