/**
 * Runs graphs on a virtual clock: the real scheduler, with modelled workers and a modelled network.
 */
package dev.tilechol.dag.virtual;
