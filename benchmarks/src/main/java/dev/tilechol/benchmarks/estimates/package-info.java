/** Holds the solver's estimates of its errors, memory and time against the truth. */
package dev.tilechol.benchmarks.estimates;
