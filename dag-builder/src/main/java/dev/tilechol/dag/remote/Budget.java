package dev.tilechol.dag.remote;

import dev.tilechol.instrumentation.time.Clock;
import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * The choice of when to fetch each value that other ranks have offered to this one.
 *
 * <p>Offers are fetched in priority order until a budget of bytes is used up. Past it, only those
 * are fetched that are <em>needed</em>: a task lacks nothing but offered values, or other ranks
 * wait for this one to pass the value on. That cannot deadlock: the inputs of the earliest
 * unfinished task are all needed, on each rank of their way, and a rank without work fetches what
 * is needed.
 *
 * <p>Unfinished values may fill half of the budget. They are never needed, and do not count among
 * the requests that a hungry rank has out, since their producers may wait for this rank.
 */
public final class Budget<T> {
  private final ValueSender<T> outbox;
  private final long budgetBytes;
  private final int workers;
  private final Clock clock;
  private final NavigableMap<Urgency, Offer<T>> finished = new TreeMap<>();
  private final NavigableMap<Urgency, Offer<T>> unfinished = new TreeMap<>();
  private final NavigableMap<Urgency, Offer<T>> needed = new TreeMap<>();

  /** The finished values that have been asked for: they come whatever any rank does next. */
  private final Set<Offer<T>> coming = new HashSet<>();

  private long comingBytes;
  private long heldBytes;
  private long unfinishedBytes;
  private long peakBytes;

  public Budget(ValueSender<T> outbox, long budgetBytes, int workers, Clock clock) {
    this.outbox = outbox;
    this.budgetBytes = budgetBytes;
    this.workers = workers;
    this.clock = clock;
  }

  /** Takes note of an offer's latest announcement. */
  void announced(Offer<T> offer) {
    if (!offer.isFinished()) {
      unfinished.put(offer.urgency, offer);
    } else if (offer.asked || offer.isWhole()) {
      unfinishedBytes -= offer.heldBytes;
      hold(offer);
    } else {
      unfinished.remove(offer.urgency);
      finished.put(offer.urgency, offer);
      if (!offer.announcement.route().onward().isEmpty()) {
        need(offer);
      }
    }
  }

  /** Marks an offer as one that some task can run with, unless it has been asked for already. */
  public void need(Offer<T> offer) {
    if (finished.containsKey(offer.urgency)) {
      needed.put(offer.urgency, offer);
    }
  }

  /**
   * Asks for as many values as the budget and the rank's hunger allow.
   *
   * @param starving whether no task is ready
   * @param readyPriority the priority of the most urgent ready task, if there is one
   */
  public void fetch(boolean starving, long readyPriority) {
    while (!finished.isEmpty() && heldBytes < budgetBytes) {
      ask(finished.firstEntry().getValue());
    }
    while (!unfinished.isEmpty() && hasRoomFor(unfinished.firstEntry().getValue())) {
      ask(unfinished.firstEntry().getValue());
    }
    while (!needed.isEmpty() && mayAlsoCome(needed.firstEntry().getValue())) {
      Offer<T> offer = needed.firstEntry().getValue();
      // A budget full of values for later must not keep out what is more urgent than all else.
      boolean overtakes = offer.urgency.priority() > readyPriority && heldBytes < 2 * budgetBytes;
      if (!starving && !overtakes) {
        return;
      }
      ask(offer);
    }
  }

  /**
   * One value for each worker, or small ones up to a quarter of the budget. With a round trip for
   * each of those, a rank that is behind would stay behind, and its budget full.
   */
  private boolean mayAlsoCome(Offer<T> offer) {
    return coming.size() < workers || comingBytes + offer.header().bytes() <= budgetBytes / 4;
  }

  private boolean hasRoomFor(Offer<T> early) {
    long bytes = early.header().bytes();
    return heldBytes + bytes <= budgetBytes && unfinishedBytes + bytes <= budgetBytes / 2;
  }

  private void ask(Offer<T> offer) {
    finished.remove(offer.urgency);
    unfinished.remove(offer.urgency);
    needed.remove(offer.urgency);
    hold(offer);
    offer.asked = true;
    offer.askedNanos = clock.nanos();
    long handle = offer.announcement.handle();
    outbox.ask(offer.source, offer.header().producer(), handle, offer.urgency.priority());
  }

  private void hold(Offer<T> offer) {
    heldBytes += offer.header().bytes() - offer.heldBytes;
    offer.heldBytes = offer.header().bytes();
    peakBytes = Math.max(peakBytes, heldBytes);
    if (offer.isFinished()) {
      coming.add(offer);
      comingBytes += offer.heldBytes;
    } else {
      unfinishedBytes += offer.heldBytes;
    }
  }

  void arrived(Offer<T> offer) {
    coming.remove(offer);
    comingBytes -= offer.heldBytes;
  }

  /** This rank's tasks, or its children, have no more use for the value. */
  void release(Offer<T> offer) {
    if (--offer.holders == 0) {
      heldBytes -= offer.heldBytes;
      offer.recycle();
    }
  }

  /** The bytes of values from other ranks that are here or on their way, and still have a use. */
  public long heldBytes() {
    return heldBytes;
  }

  public long peakBytes() {
    return peakBytes;
  }
}
