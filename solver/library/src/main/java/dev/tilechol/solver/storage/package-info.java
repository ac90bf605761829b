/** Files of checksummed frames, in which factors and checkpoints are kept. */
package dev.tilechol.solver.storage;
