/**
 * Gaussian processes on top of a Cholesky factor: trend, likelihood, kriging and simulation. Every
 * process holds all the vectors and runs the same deterministic code.
 */
package dev.tilechol.solver.statistics;
