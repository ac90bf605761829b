/** Whether the statistics of {@code compare} hold on real launches. */
package dev.tilechol.benchmarks.experiments;
