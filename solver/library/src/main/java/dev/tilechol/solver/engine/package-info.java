/** Carries out the public API: runs each operation on every rank, and judges what comes out. */
package dev.tilechol.solver.engine;
