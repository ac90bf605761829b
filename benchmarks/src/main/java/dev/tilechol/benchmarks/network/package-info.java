/** The message layer beside the network under it. */
package dev.tilechol.benchmarks.network;
