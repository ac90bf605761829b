/** How the cost of reading a file grows with its length. */
package dev.tilechol.benchmarks.reading;
