package dev.tilechol.dag.schedule;

import dev.tilechol.dag.remote.Payload;

/**
 * A flow's value on this rank. Only its consumers' tickets refer to it, so it is garbage after its
 * last use; uses are counted to give received bytes back to the budget.
 */
final class Value {
  final Payload payload;
  private final Runnable released;
  private int uses;

  Value(Payload payload, int uses, Runnable released) {
    this.payload = payload;
    this.uses = uses;
    this.released = released;
  }

  void used() {
    if (--uses == 0) {
      released.run();
    }
  }
}
