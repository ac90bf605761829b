/** What the statistical commands cost beside one factorization. */
package dev.tilechol.benchmarks.statistics;
