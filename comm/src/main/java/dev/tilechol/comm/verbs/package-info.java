/** The transport over libibverbs, for InfiniBand and RoCE. */
package dev.tilechol.comm.verbs;
