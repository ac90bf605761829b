/** Turns points and a covariance into scaled coordinates, a correlation and matrix entries. */
package dev.tilechol.inputs.covariance;
