/**
 * The innermost loops, once on the Vector API and once in plain Java, and the choice between them.
 */
package dev.tilechol.tlr.simd;
