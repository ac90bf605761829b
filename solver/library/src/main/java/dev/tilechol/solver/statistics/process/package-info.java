/** Implements the API's Gaussian processes with the statistics and the fit. */
package dev.tilechol.solver.statistics.process;
