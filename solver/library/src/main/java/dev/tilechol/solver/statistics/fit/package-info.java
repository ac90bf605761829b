/** Finds the covariance parameters of greatest likelihood, with few factorizations of full size. */
package dev.tilechol.solver.statistics.fit;
