/**
 * The scheduler: which of a rank's tasks are ready, and what a free worker does next. It owns no
 * thread and reads a given clock, so real runs and simulated ones share it.
 */
package dev.tilechol.dag.schedule;
