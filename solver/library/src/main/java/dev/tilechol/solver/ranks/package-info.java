/** Runs one piece of work on every rank of this process, and gives all of them one outcome. */
package dev.tilechol.solver.ranks;
