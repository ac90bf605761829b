/** Sums of tile products, and their compression to a tolerance. */
package dev.tilechol.tlr.compress;
