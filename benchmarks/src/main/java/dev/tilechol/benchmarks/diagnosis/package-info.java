/** Whether the analysis of a run is right, and what it costs. */
package dev.tilechol.benchmarks.diagnosis;
