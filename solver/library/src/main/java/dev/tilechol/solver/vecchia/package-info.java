/** Vecchia's approximation, in which a fit can afford to look for every maximum. */
package dev.tilechol.solver.vecchia;
