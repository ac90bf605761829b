/** What early-bird delivery and the online choice of multicast trees gain. */
package dev.tilechol.benchmarks.delivery;
