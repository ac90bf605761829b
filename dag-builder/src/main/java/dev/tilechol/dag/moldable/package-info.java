/** Moldable tasks: steps of a running task that free workers help with. */
package dev.tilechol.dag.moldable;
