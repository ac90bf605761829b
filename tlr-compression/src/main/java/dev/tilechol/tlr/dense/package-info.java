/** Dense matrices and their algebra: portable, blocked loops over the kernels. */
package dev.tilechol.tlr.dense;
