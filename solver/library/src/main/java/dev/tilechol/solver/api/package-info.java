/**
 * The solver as a library: start at {@link dev.tilechol.solver.api.Solver}.
 *
 * <p>Nothing here prints, exits or changes its arguments. A call that is interrupted throws {@link
 * java.util.concurrent.CancellationException} and leaves the thread's interrupt flag set.
 */
package dev.tilechol.solver.api;
