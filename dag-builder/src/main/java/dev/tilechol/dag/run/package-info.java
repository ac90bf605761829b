/** Runs graphs for real: worker threads and a rank's endpoint around the scheduler. */
package dev.tilechol.dag.run;
