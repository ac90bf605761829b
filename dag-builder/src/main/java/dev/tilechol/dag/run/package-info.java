/** Runs graphs for real: worker threads and a rank's endpoint around the scheduling policy. */
package dev.tilechol.dag.run;
