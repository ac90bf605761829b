package dev.tilechol.dag.virtual;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.dag.run.RuntimeOptions;

/**
 * A cluster that need not exist. Each worker has a core to itself.
 *
 * @param link each rank's link to all the others, where the options plant no other
 */
public record Machine(int ranks, RuntimeOptions options, Link link, Overheads overheads) {
  public Machine {
    if (ranks < 1) {
      throw new IllegalArgumentException("no machine has " + ranks + " ranks");
    }
  }
}
