package dev.tilechol.instrumentation.recording;

/** Worker time that one rank spent with nothing to run, within an interval. */
record Starvation(long fromNanos, long toNanos, double idleNanos) {}
