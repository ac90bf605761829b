/** From the recordings of a run to its phases, each with a cause, evidence and advice. */
package dev.tilechol.instrumentation.diagnosis;
