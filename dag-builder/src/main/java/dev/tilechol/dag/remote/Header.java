package dev.tilechol.dag.remote;

import dev.tilechol.instrumentation.recording.ChainPath;

/**
 * What is said of a value ahead of its bytes.
 *
 * @param flow the flow's number in its graph
 * @param priority that of the value's most urgent consumer on any other rank than the producer's
 */
public record Header<T>(T producer, int flow, long bytes, long priority, ChainPath path) {
  /** The header of the same value once it has made a hop. */
  public Header<T> after(ChainPath longer) {
    return new Header<>(producer, flow, bytes, priority, longer);
  }
}
