/** The cost of each task, which a trace records and a simulation runs from. */
package dev.tilechol.dag.tracing;
