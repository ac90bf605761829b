/** Multicast trees that the ranks learn during a run, behind {@code TreeChooser}. */
package dev.tilechol.dag.learning;
