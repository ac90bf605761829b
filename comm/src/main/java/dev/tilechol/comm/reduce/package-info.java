/** Sums over ranks: their algorithms, and routes that allow for a late rank. */
package dev.tilechol.comm.reduce;
