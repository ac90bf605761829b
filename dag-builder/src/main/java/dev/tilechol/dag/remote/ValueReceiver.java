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
 * comes. {@link FetchBudget} says when to ask for them.
 */
public final class ValueReceiver<T> {
  /** A value's consumers on this rank, and the priority of the most urgent here or onward. */
  public record Local<T>(List<T> tasks, long priority) {}

  /** The rank's tasks, as the receiver sees them. */
  public interface Recipient<T> {
    Local<T> consumers(ValueHeader<T> header, List<Integer> onward);

    /** A finished value can be fetched. */
    void offered(IncomingValue<T> incoming);

    /**
     * The value is here.
     *
     * @param released to be run after its last use
     */
    void arrived(IncomingValue<T> incoming, Payload payload, Transfer transfer, Runnable released);
  }

  private record Key(int source, long handle) {}

  private final ValueSender<T> sender;
  private final TreeChooser trees;
  private final FetchBudget<T> budget;
  private final Recipient<T> recipient;
  private final Clock clock;
  private final Map<Key, IncomingValue<T>> open = new HashMap<>();

  /** The values whose early announcement has been overtaken by the second, and is yet to come. */
  private final Set<Key> overtaken = new HashSet<>();

  private long sequence;

  public ValueReceiver(
      ValueSender<T> sender, FetchBudget<T> budget, Recipient<T> recipient, Clock clock) {
    this.sender = sender;
    trees = sender.trees;
    this.budget = budget;
    this.recipient = recipient;
    this.clock = clock;
  }

  public void announced(int source, Message.Activate<T> activate) {
    trees.hear(activate.news());
    var key = new Key(source, activate.handle());
    ValueHeader<T> header = activate.header();
    if (header.finish() == null && overtaken.remove(key)) {
      return;
    }
    IncomingValue<T> early = open.get(key);
    if (early == null && activate.twice() && header.finish() != null) {
      overtaken.add(key);
    }
    IncomingValue<T> incoming = early == null ? newIncoming(source, activate) : early;
    incoming.announcement = activate;
    incoming.announcedNanos = clock.nanos();
    open.put(key, incoming);
    budget.announced(incoming);
    if (incoming.isFinished()) {
      recipient.offered(incoming);
    }
    if (incoming.onward != null) {
      sender.announce(incoming.onward, header, incoming.startNanos());
    }
    if (activate.payload() != null) {
      sender.carry(header, activate.payload(), activate.route(), activate.startNanos());
    }
    deliverIfWhole(key, incoming);
  }

  private IncomingValue<T> newIncoming(int source, Message.Activate<T> activate) {
    Local<T> local = recipient.consumers(activate.header(), activate.route().onward());
    return new IncomingValue<>(
        source, activate, local.tasks(), new QueuePosition(local.priority(), sequence++));
  }

  public void received(int source, Message.Put<T> put) {
    var key = new Key(source, put.handle());
    IncomingValue<T> incoming = open.get(key);
    if (incoming == null || !incoming.asked) {
      throw new IllegalStateException("a value has come that nobody asked for");
    }
    incoming.add(put);
    OutgoingValue<T> onward = onward(incoming);
    if (onward != null) {
      sender.add(onward, put.segment());
    }
    deliverIfWhole(key, incoming);
  }

  /** Whether a segment that is about to be received will be passed on. */
  public boolean passesOn(int source, Message.Put<T> put) {
    IncomingValue<T> incoming = open.get(new Key(source, put.handle()));
    return incoming != null && !incoming.announcement.route().onward().isEmpty();
  }

  /** Children hear of a value with its first segment, so what they ask for is sure to come. */
  private @Nullable OutgoingValue<T> onward(IncomingValue<T> incoming) {
    MulticastRoute route = incoming.announcement.route();
    if (incoming.onward == null && !route.onward().isEmpty()) {
      incoming.holders++;
      incoming.onward =
          sender.open(
              incoming.header(), route, incoming.startNanos(), () -> budget.release(incoming));
    }
    return incoming.onward;
  }

  private void deliverIfWhole(Key key, IncomingValue<T> incoming) {
    if (incoming.isWhole()) {
      open.remove(key);
      incoming.onward = null;
      budget.arrived(incoming);
      trees.arrived(incoming.announcement.route(), clock.nanos() - incoming.startNanos());
      recipient.arrived(
          incoming, incoming.take(), incoming.transfer(), () -> budget.release(incoming));
    }
  }
}
