/**
 * What the analysis of a run needs to know of the factorizations: their options, and so the advice.
 */
package dev.tilechol.solver.report;
