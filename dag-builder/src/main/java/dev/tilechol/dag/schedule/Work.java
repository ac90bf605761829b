package dev.tilechol.dag.schedule;

/** What a free worker is given: a ready task, or a part of a running one. */
public sealed interface Work<T> permits PendingTask, Split.Part {}
