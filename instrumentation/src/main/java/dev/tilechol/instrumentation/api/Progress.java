package dev.tilechol.instrumentation.api;

/**
 * How far a run has come.
 *
 * @param fraction the share of the estimated work that is done, from 0 to 1
 * @param elapsedSeconds the time since the run started
 * @param secondsLeft an estimate of the time left; NaN while it is too early to say
 */
public record Progress(double fraction, double elapsedSeconds, double secondsLeft) {}
