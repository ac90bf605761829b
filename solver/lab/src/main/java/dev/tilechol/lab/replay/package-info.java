/** Predicts a traced factorization on another machine, by running its graph on a virtual clock. */
@NullMarked
package dev.tilechol.lab.replay;

import org.jspecify.annotations.NullMarked;
