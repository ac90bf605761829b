/** Prepares, runs and measures the flat factorization: {@code FlatMethod} is the way in. */
package dev.tilechol.solver.flat.driver;
