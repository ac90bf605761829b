/** Timing experiments: fresh processes in shuffled order, and statistics over their launches. */
package dev.tilechol.solver.experiments;
