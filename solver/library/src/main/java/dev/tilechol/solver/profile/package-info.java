/** How a solver is fitted to its machine: the methods that are switched on, and profiles. */
package dev.tilechol.solver.profile;
