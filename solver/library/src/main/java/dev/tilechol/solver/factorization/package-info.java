/** What every factorization offers, and what they all share. */
package dev.tilechol.solver.factorization;
