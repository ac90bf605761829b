/** What every topic needs: launching processes, and printing figures beside their targets. */
package dev.tilechol.benchmarks.frame;
