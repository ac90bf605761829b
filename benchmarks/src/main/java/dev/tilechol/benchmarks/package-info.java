/** Measurements of tilechol beside its peers, one class for each topic. */
package dev.tilechol.benchmarks;
