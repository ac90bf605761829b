package dev.tilechol.dag.remote;

import dev.tilechol.instrumentation.recording.Transfer;
import dev.tilechol.instrumentation.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts together the values that other ranks send to this one, and passes each segment on as it
 * comes. {@link Budget} says when to ask for them.
 */
public final class ValueReceiver<T> {
  /** A value's consumers on this rank, and the priority of the most urgent here or onward. */
  public record Local<T>(List<T> tasks, long priority) {}

  /** The rank's tasks, as the inbox sees them. */
  public interface Recipient<T> {
    Local<T> consumers(Header<T> header, List<Integer> onward);

    /** A finished value can be fetched. */
    void offered(Offer<T> offer);

    /**
     * The value is here.
     *
     * @param released to be run after its last use
     */
    void arrived(Offer<T> offer, Payload payload, Transfer transfer, Runnable released);
  }

  private record Key(int source, long handle) {}

  private final ValueSender<T> outbox;
  private final TreeChooser trees;
  private final Budget<T> budget;
  private final Recipient<T> recipient;
  private final Clock clock;
  private final Map<Key, Offer<T>> open = new HashMap<>();

  /** The values whose early announcement has been overtaken by the second, and is yet to come. */
  private final Set<Key> overtaken = new HashSet<>();

  private long sequence;

  public ValueReceiver(
      ValueSender<T> outbox, Budget<T> budget, Recipient<T> recipient, Clock clock) {
    this.outbox = outbox;
    trees = outbox.trees;
    this.budget = budget;
    this.recipient = recipient;
    this.clock = clock;
  }

  public void announced(int source, Message.Activate<T> activate) {
    trees.hear(activate.news());
    var key = new Key(source, activate.handle());
    Header<T> header = activate.header();
    if (header.finish() == null && overtaken.remove(key)) {
      return;
    }
    Offer<T> early = open.get(key);
    if (early == null && activate.twice() && header.finish() != null) {
      overtaken.add(key);
    }
    Offer<T> offer = early == null ? newOffer(source, activate) : early;
    offer.announcement = activate;
    offer.announcedNanos = clock.nanos();
    open.put(key, offer);
    budget.announced(offer);
    if (offer.isFinished()) {
      recipient.offered(offer);
    }
    if (offer.onward != null) {
      outbox.announce(offer.onward, header, offer.startNanos());
    }
    if (activate.payload() != null) {
      outbox.carry(header, activate.payload(), activate.route(), activate.startNanos());
    }
    deliverIfWhole(key, offer);
  }

  private Offer<T> newOffer(int source, Message.Activate<T> activate) {
    Local<T> local = recipient.consumers(activate.header(), activate.route().onward());
    return new Offer<>(source, activate, local.tasks(), new Urgency(local.priority(), sequence++));
  }

  public void received(int source, Message.Put<T> put) {
    var key = new Key(source, put.handle());
    Offer<T> offer = open.get(key);
    if (offer == null || !offer.asked) {
      throw new IllegalStateException("a value has come that nobody asked for");
    }
    offer.add(put);
    Shipment<T> onward = onward(offer);
    if (onward != null) {
      outbox.add(onward, put.segment());
    }
    deliverIfWhole(key, offer);
  }

  /** Whether a segment that is about to be received will be passed on. */
  public boolean passesOn(int source, Message.Put<T> put) {
    Offer<T> offer = open.get(new Key(source, put.handle()));
    return offer != null && !offer.announcement.route().onward().isEmpty();
  }

  /** Children hear of a value with its first segment, so what they ask for is sure to come. */
  private @Nullable Shipment<T> onward(Offer<T> offer) {
    Route route = offer.announcement.route();
    if (offer.onward == null && !route.onward().isEmpty()) {
      offer.holders++;
      offer.onward =
          outbox.open(offer.header(), route, offer.startNanos(), () -> budget.release(offer));
    }
    return offer.onward;
  }

  private void deliverIfWhole(Key key, Offer<T> offer) {
    if (offer.isWhole()) {
      open.remove(key);
      offer.onward = null;
      budget.arrived(offer);
      trees.arrived(offer.announcement.route(), clock.nanos() - offer.startNanos());
      recipient.arrived(offer, offer.take(), offer.transfer(), () -> budget.release(offer));
    }
  }
}
