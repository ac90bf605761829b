/** Applies a factor that is spread over the ranks to vectors that every rank holds. */
package dev.tilechol.solver.solve;
