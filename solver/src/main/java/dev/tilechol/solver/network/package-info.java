/**
 * Measures a transport: messages, collectives, clocks, and the guidelines that they should keep.
 */
package dev.tilechol.solver.network;
