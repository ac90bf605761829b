/** Early-bird delivery: sending the first pieces of a value before it is finished. */
package dev.tilechol.dag.earlybird;
