/** The k-d tree in which points find their neighbours. */
package dev.tilechol.solver.tree;
