/** Flat factors and checkpoints on disk, in the formats of docs/storage.md. */
package dev.tilechol.solver.flat.storage;
