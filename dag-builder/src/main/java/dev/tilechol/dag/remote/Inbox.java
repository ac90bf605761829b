package dev.tilechol.dag.remote;

import dev.tilechol.instrumentation.recording.Transfer;
import dev.tilechol.instrumentation.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The values that other ranks have offered to this one, and the choice of when to fetch each.
 *
 * <p>Offers are fetched in priority order until a budget of bytes is used up. Past it, only those
 * are fetched that are <em>needed</em>: a task lacks nothing but offered values, or other ranks
 * wait for this one to pass the value on. That cannot deadlock: the inputs of the earliest
 * unfinished task are all needed, on each rank of their way, and a rank without work fetches what
 * is needed.
 */
public final class Inbox<T> {
  /** A value that has been announced here, and has not arrived. */
  public static final class Offer<T> {
    private final int source;
    private final Message.Activate<T> announcement;
    private final Urgency urgency;
    private final long announcedNanos;
    private long askedNanos;

    private Offer(int source, Message.Activate<T> announcement, Urgency urgency, long nowNanos) {
      this.source = source;
      this.announcement = announcement;
      this.urgency = urgency;
      announcedNanos = nowNanos;
    }

    public Message.Activate<T> announcement() {
      return announcement;
    }

    /** The times of the hop that the given answer completes. */
    public Transfer transfer(Message.Put<T> put) {
      return new Transfer(
          source,
          bytes(),
          announcement.sentNanos(),
          announcedNanos,
          askedNanos,
          put.getArrivedNanos(),
          put.sentNanos());
    }

    private long bytes() {
      return announcement.header().bytes();
    }
  }

  private final Outbox<T> outbox;
  private final long budgetBytes;
  private final int workers;
  private final Clock clock;
  private final NavigableMap<Urgency, Offer<T>> offers = new TreeMap<>();
  private final NavigableMap<Urgency, Offer<T>> needed = new TreeMap<>();
  private final Map<Long, Offer<T>> asked = new HashMap<>();
  private long sequence;
  private long heldBytes;
  private long peakBytes;

  public Inbox(Outbox<T> outbox, long budgetBytes, int workers, Clock clock) {
    this.outbox = outbox;
    this.budgetBytes = budgetBytes;
    this.workers = workers;
    this.clock = clock;
  }

  /** Notes an announcement that came without its value. */
  public Offer<T> offered(int source, Message.Activate<T> announcement, long priority) {
    var offer = new Offer<>(source, announcement, new Urgency(priority, sequence++), clock.nanos());
    offers.put(offer.urgency, offer);
    if (!announcement.onward().isEmpty()) {
      need(offer);
    }
    return offer;
  }

  /** Marks an offer as one that some task can run with, unless it has been asked for already. */
  public void need(Offer<T> offer) {
    if (offers.containsKey(offer.urgency)) {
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
    while (!offers.isEmpty() && heldBytes < budgetBytes) {
      ask(offers.firstEntry().getValue());
    }
    while (!needed.isEmpty() && asked.size() < workers) {
      Offer<T> offer = needed.firstEntry().getValue();
      // A budget full of values for later must not keep out what is more urgent than all else.
      boolean overtakes = offer.urgency.priority() > readyPriority && heldBytes < 2 * budgetBytes;
      if (!starving && !overtakes) {
        return;
      }
      ask(offer);
    }
  }

  private void ask(Offer<T> offer) {
    offers.remove(offer.urgency);
    needed.remove(offer.urgency);
    long request = offer.urgency.sequence();
    asked.put(request, offer);
    hold(offer.bytes());
    offer.askedNanos = clock.nanos();
    outbox.ask(
        offer.source,
        offer.announcement.header().producer(),
        new Message.Get<>(offer.announcement.handle(), request, offer.urgency.priority()));
  }

  /** The offer that a PUT fulfils. Its bytes count as held until they are released. */
  public Offer<T> arrived(Message.Put<T> put) {
    Offer<T> offer = asked.remove(put.request());
    if (offer == null) {
      throw new IllegalStateException("a value has come that nobody asked for");
    }
    return offer;
  }

  /** Counts bytes against the budget, such as those that rode in an announcement. */
  public void hold(long bytes) {
    heldBytes += bytes;
    peakBytes = Math.max(peakBytes, heldBytes);
  }

  public void release(long bytes) {
    heldBytes -= bytes;
  }

  /** The bytes of values from other ranks that are here or on their way, and still have a use. */
  public long heldBytes() {
    return heldBytes;
  }

  public long peakBytes() {
    return peakBytes;
  }
}
