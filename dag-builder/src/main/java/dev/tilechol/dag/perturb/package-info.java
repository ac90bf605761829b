/** Faults planted in a run on purpose: slow links, ranks and tasks, no priorities, wrong clocks. */
package dev.tilechol.dag.perturb;
