package dev.tilechol.dag.virtual;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * A rank's codec threads, as events. They run on the workers' cores. The first never waits for one:
 * it interrupts a worker. Each of the others takes a core that is idle, or the next to come free.
 */
final class VirtualCodecThreads {
  /** The encoding or decoding of one message, and what follows its end. */
  record Copy(long nanos, Runnable done) {}

  private final VirtualRank<?> rank;
  private final BooleanSupplier hasMessage;
  private final Supplier<Copy> takeMessage;
  private final Queue<Copy> arrivals = new ArrayDeque<>();
  private boolean firstIsBusy;
  private int othersLeft;
  private int waking;
  private boolean sendsNext;

  VirtualCodecThreads(VirtualRank<?> rank, BooleanSupplier hasMessage, Supplier<Copy> takeMessage) {
    this.rank = rank;
    this.hasMessage = hasMessage;
    this.takeMessage = takeMessage;
    othersLeft = rank.world.machine().options().codecThreads() - 1;
  }

  void decode(Copy arrival) {
    arrivals.add(arrival);
    dispatch();
  }

  /** Wakes as many as can find work and a core. */
  void dispatch() {
    while (isWanted()) {
      if (!firstIsBusy) {
        firstIsBusy = true;
        wake(true, () -> firstIsBusy = false);
      } else if (othersLeft > 0 && rank.hasIdleCore()) {
        othersLeft--;
        wake(false, handingBack(rank.lendIdleCore()));
      } else {
        return;
      }
    }
  }

  /** Takes the core of a worker that is between tasks, for one copy, if one is waiting. */
  boolean takeCore(Runnable handBack) {
    if (othersLeft <= 0 || !isWanted()) {
      return false;
    }
    othersLeft--;
    copy(false, handingBack(handBack));
    return true;
  }

  private Runnable handingBack(Runnable handBack) {
    return () -> {
      othersLeft++;
      handBack.run();
    };
  }

  private boolean isWanted() {
    return arrivals.size() > waking || (arrivals.size() == waking && hasMessage.getAsBoolean());
  }

  private void wake(boolean interrupts, Runnable rest) {
    waking++;
    rank.world
        .clock()
        .after(
            rank.world.machine().overheads().wakeNanos(),
            () -> {
              waking--;
              serve(interrupts, rest);
            });
  }

  private void serve(boolean interrupts, Runnable rest) {
    if (arrivals.isEmpty() && !hasMessage.getAsBoolean()) {
      rest.run();
      rank.dispatch();
    } else {
      copy(interrupts, () -> serve(interrupts, rest));
    }
  }

  private void copy(boolean interrupts, Runnable then) {
    sendsNext = !sendsNext;
    boolean sends = arrivals.isEmpty() || (sendsNext && hasMessage.getAsBoolean());
    Copy copy = sends ? takeMessage.get() : arrivals.remove();
    if (interrupts) {
      rank.interrupt(copy.nanos);
    }
    rank.world
        .clock()
        .after(
            copy.nanos,
            () -> {
              copy.done.run();
              then.run();
              rank.dispatch();
            });
    dispatch();
  }
}
