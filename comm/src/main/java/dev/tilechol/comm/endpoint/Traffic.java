package dev.tilechol.comm.endpoint;

/** The payload bytes that a rank has posted, and its messages by {@link Protocol}. */
public record Traffic(long bytes, long immediate, long buffered, long direct) {}
