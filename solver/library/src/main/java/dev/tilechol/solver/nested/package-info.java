/**
 * The nested factorization, whose cost is nearly linear in the number of points. {@link
 * dev.tilechol.solver.nested.NestedGraph} states it, and docs/nested.md explains it.
 */
package dev.tilechol.solver.nested;
