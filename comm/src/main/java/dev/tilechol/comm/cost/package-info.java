/** What messages cost: the max-rate model, and its fit to measurements. */
package dev.tilechol.comm.cost;
