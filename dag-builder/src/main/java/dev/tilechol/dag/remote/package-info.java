/**
 * Dependencies between ranks: the messages, their order, the trees that they follow and the end of
 * a run. Nothing here owns a thread or touches a network, and callers supply the locking.
 */
package dev.tilechol.dag.remote;
