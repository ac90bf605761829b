/** What the analysis of a run needs to know of the factorization: its options and its tiles. */
package dev.tilechol.solver.report;
