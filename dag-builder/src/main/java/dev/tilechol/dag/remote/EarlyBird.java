package dev.tilechol.dag.remote;

import dev.tilechol.instrumentation.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends the leading pieces of this rank's unfinished values, where the cost model predicts a gain.
 *
 * <p>The gain is the time of a hop with the pieces so far, or the time until the value is finished
 * if that is less. The latter is expected to be as for the flow's recent values. The cost is a
 * second ACTIVATE and one more PUT for each rank.
 */
public final class EarlyBird<T> {
  /** The weight of the latest value in a flow's mean lead. */
  private static final double LATEST_WEIGHT = 0.25;

  private record Key<T>(T producer, int flow) {}

  /** A value of which some pieces are final. */
  private static final class Draft<T> {
    final Header<T> header;
    final List<Integer> ranks;
    final long startNanos;
    final List<Piece> pieces = new ArrayList<>();
    @Nullable Shipment<T> shipment;

    Draft(Header<T> header, List<Integer> ranks, long startNanos) {
      this.header = header;
      this.ranks = ranks;
      this.startNanos = startNanos;
    }
  }

  private final ValueSender<T> outbox;
  private final Trees trees;
  private final Clock clock;
  private final Map<Key<T>, Draft<T>> drafts = new HashMap<>();

  /** By flow, the time from a value's first piece to its end. */
  private final Map<Integer, Double> leadNanos = new HashMap<>();

  public EarlyBird(ValueSender<T> outbox, Trees trees, Clock clock) {
    this.outbox = outbox;
    this.trees = trees;
    this.clock = clock;
  }

  /**
   * Takes the next piece of an unfinished value.
   *
   * @param ranks the other ranks that need the value, in the order of its multicast
   */
  public void add(Header<T> header, List<Integer> ranks, Piece piece, Pace pace) {
    Draft<T> draft =
        drafts.computeIfAbsent(key(header), _ -> new Draft<>(header, ranks, clock.nanos()));
    draft.pieces.add(piece);
    if (draft.shipment == null && gains(draft, pace)) {
      Route route = trees.route(ranks, header.bytes(), draft.pieces, pace);
      draft.shipment = outbox.open(header, route, clock.nanos(), () -> {});
    }
    if (draft.shipment != null) {
      outbox.extend(draft.shipment, draft.pieces, pace);
    }
  }

  private boolean gains(Draft<T> draft, Pace pace) {
    long bytes = Piece.bytes(draft.pieces);
    double lead = leadNanos.getOrDefault(draft.header.flow(), Double.POSITIVE_INFINITY);
    double left = lead - (double) (clock.nanos() - draft.startNanos);
    double gain = Math.min(left, (double) (pace.hopNanos(bytes) + pace.copyNanos(bytes)));
    return !ValueSender.rides(bytes) && gain > 2.0 * Pace.MESSAGE_NANOS * draft.ranks.size();
  }

  /**
   * Sends the rest of a finished value, if its first pieces have been offered.
   *
   * @return false if they have not, and all of it is still to be sent
   * @throws IllegalStateException if the value does not start with those pieces
   */
  public boolean finish(Header<T> header, Payload payload, Pace pace) {
    Draft<T> draft = drafts.remove(key(header));
    if (draft == null) {
      return false;
    }
    List<Piece> pieces = payload.pieces();
    if (!pieces.subList(0, Math.min(pieces.size(), draft.pieces.size())).equals(draft.pieces)) {
      throw new IllegalStateException(
          "the value of " + header.producer() + " does not start with the pieces given early");
    }
    double lead = (double) (clock.nanos() - draft.startNanos);
    leadNanos.merge(header.flow(), lead, (mean, last) -> mean + LATEST_WEIGHT * (last - mean));
    if (draft.shipment == null) {
      return false;
    }
    outbox.extend(draft.shipment, pieces, pace);
    outbox.announce(draft.shipment, header, clock.nanos());
    return true;
  }

  private static <T> Key<T> key(Header<T> header) {
    return new Key<>(header.producer(), header.flow());
  }
}
