package dev.tilechol.dag.virtual;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * A rank's copiers, as events. The first has a core of its own. Each of the others takes a worker's
 * core: one that is idle, or the next to come free.
 */
final class VirtualCopiers {
  /** The encoding or decoding of one message, and what follows its end. */
  record Copy(long nanos, Runnable done) {}

  private final VirtualRank<?> rank;
  private final BooleanSupplier hasLetter;
  private final Supplier<Copy> takeLetter;
  private final Queue<Copy> arrivals = new ArrayDeque<>();
  private boolean firstIsBusy;
  private int othersLeft;
  private int waking;
  private boolean sendsNext;

  VirtualCopiers(VirtualRank<?> rank, BooleanSupplier hasLetter, Supplier<Copy> takeLetter) {
    this.rank = rank;
    this.hasLetter = hasLetter;
    this.takeLetter = takeLetter;
    othersLeft = rank.world.machine().options().copiers() - 1;
  }

  void decode(Copy arrival) {
    arrivals.add(arrival);
    stir();
  }

  /** Wakes as many as can find work and a core. */
  void stir() {
    while (isWanted()) {
      if (!firstIsBusy) {
        firstIsBusy = true;
        wake(() -> firstIsBusy = false);
      } else if (othersLeft > 0 && rank.hasIdleCore()) {
        othersLeft--;
        wake(handingBack(rank.lendIdleCore()));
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
    copy(handingBack(handBack));
    return true;
  }

  private Runnable handingBack(Runnable handBack) {
    return () -> {
      othersLeft++;
      handBack.run();
    };
  }

  private boolean isWanted() {
    return arrivals.size() > waking || (arrivals.size() == waking && hasLetter.getAsBoolean());
  }

  private void wake(Runnable rest) {
    waking++;
    rank.world
        .clock()
        .after(
            rank.world.machine().overheads().wakeNanos(),
            () -> {
              waking--;
              serve(rest);
            });
  }

  private void serve(Runnable rest) {
    if (arrivals.isEmpty() && !hasLetter.getAsBoolean()) {
      rest.run();
      rank.stir();
    } else {
      copy(() -> serve(rest));
    }
  }

  private void copy(Runnable then) {
    sendsNext = !sendsNext;
    boolean sends = arrivals.isEmpty() || (sendsNext && hasLetter.getAsBoolean());
    Copy copy = sends ? takeLetter.get() : arrivals.remove();
    rank.world
        .clock()
        .after(
            copy.nanos,
            () -> {
              copy.done.run();
              then.run();
              rank.stir();
            });
    stir();
  }
}
