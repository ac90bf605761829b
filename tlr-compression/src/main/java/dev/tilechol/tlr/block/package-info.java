/**
 * Arithmetic on small dense blocks, as the nested factorization has them. A block's columns are
 * padded to whole vectors, so no operation has a ragged edge. The padding holds any values, and
 * every operation may change that of its result.
 */
package dev.tilechol.tlr.block;
