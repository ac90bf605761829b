/** A matrix as the solver sees it: reordered, scaled to a unit diagonal, and tiled on demand. */
package dev.tilechol.inputs.matrix;
