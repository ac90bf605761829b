/** The factorization and its extension to prediction sites, as task graphs and their bodies. */
package dev.tilechol.solver.flat;
