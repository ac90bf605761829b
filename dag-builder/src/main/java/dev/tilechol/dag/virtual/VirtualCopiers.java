package dev.tilechol.dag.virtual;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * A rank's copiers, as events. They run on the workers' cores. The first never waits for one: it
 * interrupts a worker. Each of the others takes a core that is idle, or the next to come free.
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
    return arrivals.size() > waking || (arrivals.size() == waking && hasLetter.getAsBoolean());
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
    if (arrivals.isEmpty() && !hasLetter.getAsBoolean()) {
      rest.run();
      rank.stir();
    } else {
      copy(interrupts, () -> serve(interrupts, rest));
    }
  }

  private void copy(boolean interrupts, Runnable then) {
    sendsNext = !sendsNext;
    boolean sends = arrivals.isEmpty() || (sendsNext && hasLetter.getAsBoolean());
    Copy copy = sends ? takeLetter.get() : arrivals.remove();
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
              rank.stir();
            });
    stir();
  }
}
