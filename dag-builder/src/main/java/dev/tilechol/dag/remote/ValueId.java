package dev.tilechol.dag.remote;

/** Names a value within a run, by its producer and the number of its flow. */
public record ValueId<T>(T producer, int flow) {}
