/** The empirical variogram, in about linear time. */
package dev.tilechol.solver.statistics.variogram;
