/** Predicts a traced factorization on another machine, by running its graph on a virtual clock. */
package dev.tilechol.solver.replay;
