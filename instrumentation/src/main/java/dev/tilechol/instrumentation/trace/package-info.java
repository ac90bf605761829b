/** The Trace Event file of a run, and the exact critical path that only a trace can give. */
package dev.tilechol.instrumentation.trace;
