package dev.tilechol.dag.schedule;

import dev.tilechol.dag.remote.Inbox;
import dev.tilechol.dag.remote.Payload;
import org.jspecify.annotations.Nullable;

/**
 * A flow's value on this rank. Only its consumers' tickets and the outbox refer to it, so it is
 * garbage after its last use; uses are counted to give received bytes back to the budget.
 */
final class Value {
  final Payload payload;
  private final @Nullable Inbox<?> chargedTo;
  private int uses;

  Value(Payload payload, int uses, @Nullable Inbox<?> chargedTo) {
    this.payload = payload;
    this.uses = uses;
    this.chargedTo = chargedTo;
  }

  void used() {
    if (--uses == 0 && chargedTo != null) {
      chargedTo.release(payload.bytes());
    }
  }
}
