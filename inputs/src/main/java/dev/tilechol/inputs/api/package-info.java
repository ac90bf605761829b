/** What to factor: points, covariances and other symmetric matrices, and how input can fail. */
package dev.tilechol.inputs.api;
