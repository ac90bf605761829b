/** Thread arrivals: how evenly workers finish the steps that they share. */
package dev.tilechol.instrumentation.arrivals;
