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
 * the requests that an idle rank has out, since their producers may wait for this rank.
 */
public final class FetchBudget<T> {
  private final ValueSender<T> sender;
  private final long budgetBytes;
  private final int workers;
  private final Clock clock;
  private final NavigableMap<QueuePosition, IncomingValue<T>> finished = new TreeMap<>();
  private final NavigableMap<QueuePosition, IncomingValue<T>> unfinished = new TreeMap<>();
  private final NavigableMap<QueuePosition, IncomingValue<T>> needed = new TreeMap<>();

  /** The finished values that have been asked for: they come whatever any rank does next. */
  private final Set<IncomingValue<T>> coming = new HashSet<>();

  private long comingBytes;
  private long heldBytes;
  private long unfinishedBytes;
  private long peakBytes;

  public FetchBudget(ValueSender<T> sender, long budgetBytes, int workers, Clock clock) {
    this.sender = sender;
    this.budgetBytes = budgetBytes;
    this.workers = workers;
    this.clock = clock;
  }

  /** Takes note of an offer's latest announcement. */
  void announced(IncomingValue<T> incoming) {
    if (!incoming.isFinished()) {
      unfinished.put(incoming.position, incoming);
    } else if (incoming.asked || incoming.isWhole()) {
      unfinishedBytes -= incoming.heldBytes;
      hold(incoming);
    } else {
      unfinished.remove(incoming.position);
      finished.put(incoming.position, incoming);
      if (!incoming.announcement.route().onward().isEmpty()) {
        need(incoming);
      }
    }
  }

  /** Marks an offer as one that some task can run with, unless it has been asked for already. */
  public void need(IncomingValue<T> incoming) {
    if (finished.containsKey(incoming.position)) {
      needed.put(incoming.position, incoming);
    }
  }

  /**
   * Asks for as many values as the budget and the rank's lack of work allow.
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
      IncomingValue<T> incoming = needed.firstEntry().getValue();
      // A budget full of values for later must not keep out what is more urgent than all else.
      boolean overtakes =
          incoming.position.priority() > readyPriority && heldBytes < 2 * budgetBytes;
      if (!starving && !overtakes) {
        return;
      }
      ask(incoming);
    }
  }

  /**
   * One value for each worker, or small ones up to a quarter of the budget. With a round trip for
   * each of those, a rank that is behind would stay behind, and its budget full.
   */
  private boolean mayAlsoCome(IncomingValue<T> incoming) {
    return coming.size() < workers || comingBytes + incoming.header().bytes() <= budgetBytes / 4;
  }

  private boolean hasRoomFor(IncomingValue<T> early) {
    long bytes = early.header().bytes();
    return heldBytes + bytes <= budgetBytes && unfinishedBytes + bytes <= budgetBytes / 2;
  }

  private void ask(IncomingValue<T> incoming) {
    finished.remove(incoming.position);
    unfinished.remove(incoming.position);
    needed.remove(incoming.position);
    hold(incoming);
    incoming.asked = true;
    incoming.askedNanos = clock.nanos();
    long handle = incoming.announcement.handle();
    sender.ask(incoming.source, incoming.header().producer(), handle, incoming.position.priority());
  }

  private void hold(IncomingValue<T> incoming) {
    heldBytes += incoming.header().bytes() - incoming.heldBytes;
    incoming.heldBytes = incoming.header().bytes();
    peakBytes = Math.max(peakBytes, heldBytes);
    if (incoming.isFinished()) {
      coming.add(incoming);
      comingBytes += incoming.heldBytes;
    } else {
      unfinishedBytes += incoming.heldBytes;
    }
  }

  void arrived(IncomingValue<T> incoming) {
    coming.remove(incoming);
    comingBytes -= incoming.heldBytes;
  }

  /** This rank's tasks, or its children, have no more use for the value. */
  void release(IncomingValue<T> incoming) {
    if (--incoming.holders == 0) {
      heldBytes -= incoming.heldBytes;
      incoming.recycle();
    }
  }

  public long peakBytes() {
    return peakBytes;
  }
}
