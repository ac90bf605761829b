/** Applies a flat factor that is spread over the ranks to vectors and to sites. */
package dev.tilechol.solver.flat.solve;
