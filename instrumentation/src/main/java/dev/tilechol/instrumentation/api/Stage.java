package dev.tilechol.instrumentation.api;

/**
 * All the time that went into one kind of work, such as reading, factoring or kriging.
 *
 * @param name what was done, as in the JSON
 * @param seconds the time on the clock, without that of other stages within this one
 * @param count how often the stage began: for {@code factoring}, the number of factorizations
 */
public record Stage(String name, double seconds, int count) {}
