package dev.tilechol.dag.remote;

import java.util.List;

/** Takes the values that this rank has finished and that other ranks need. */
public interface Publisher<T> {
  /**
   * Starts the value's multicast.
   *
   * @param ranks the other ranks that need it, the most urgent first
   */
  void publish(ValueHeader<T> header, Payload payload, List<Integer> ranks, LinkEstimate link);
}
