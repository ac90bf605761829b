/**
 * Measures a transport: messages, collectives, clocks, and the guidelines that they should keep.
 */
@NullMarked
package dev.tilechol.lab.network;

import org.jspecify.annotations.NullMarked;
