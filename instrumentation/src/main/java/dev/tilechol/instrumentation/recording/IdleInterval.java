package dev.tilechol.instrumentation.recording;

/** Worker time that one rank spent with nothing to run, within an interval. */
record IdleInterval(long fromNanos, long toNanos, double idleNanos) {}
