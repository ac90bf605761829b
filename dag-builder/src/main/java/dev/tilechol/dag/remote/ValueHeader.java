package dev.tilechol.dag.remote;

import dev.tilechol.instrumentation.recording.CriticalPathEstimate;
import org.jspecify.annotations.Nullable;

/**
 * What is said of a value ahead of its bytes.
 *
 * @param flow the flow's number in its graph
 * @param bytes the value's size, or while it is unfinished the size that is expected
 * @param priority that of the value's most urgent consumer on any other rank than the producer's
 * @param finish null while the value is unfinished
 */
public record ValueHeader<T>(
    T producer, int flow, long bytes, long priority, @Nullable Finish finish) {
  /** What is known of a value only once its producer has run. */
  public record Finish(int pieces, CriticalPathEstimate path) {}
}
