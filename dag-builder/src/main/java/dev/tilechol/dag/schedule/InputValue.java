package dev.tilechol.dag.schedule;

import dev.tilechol.dag.remote.Payload;
import dev.tilechol.dag.remote.ValueId;

/**
 * A flow's value on this rank. Only its pending consumers refer to it, so it is garbage after its
 * last use; uses are counted to give received bytes back to the budget.
 */
final class InputValue<T> {
  final ValueId<T> id;
  final Payload payload;
  private final Runnable released;
  private int uses;

  InputValue(ValueId<T> id, Payload payload, int uses, Runnable released) {
    this.id = id;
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
