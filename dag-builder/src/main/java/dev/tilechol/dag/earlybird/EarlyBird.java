package dev.tilechol.dag.earlybird;

import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.remote.Header;
import dev.tilechol.dag.remote.Pace;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.dag.remote.Piece;
import dev.tilechol.dag.remote.Publisher;
import dev.tilechol.dag.remote.Shipment;
import dev.tilechol.dag.remote.ValueId;
import dev.tilechol.dag.remote.ValueSender;
import dev.tilechol.dag.schedule.Consumers;
import dev.tilechol.dag.schedule.Policy;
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
public final class EarlyBird<T> implements Publisher<T> {
  /** The weight of the latest value in a flow's mean lead. */
  private static final double LATEST_WEIGHT = 0.25;

  /** A value of which some pieces are final. */
  private static final class Unfinished<T> {
    final Header<T> header;
    final List<Integer> ranks;
    final long startNanos;
    final List<Piece> pieces = new ArrayList<>();
    @Nullable Shipment<T> shipment;

    Unfinished(Header<T> header, List<Integer> ranks, long startNanos) {
      this.header = header;
      this.ranks = ranks;
      this.startNanos = startNanos;
    }
  }

  private final ValueSender<T> outbox;
  private final TaskGraph<T> graph;
  private final Flows flows;
  private final Policy policy;
  private final Clock clock;
  private final Map<ValueId<T>, Unfinished<T>> unfinished = new HashMap<>();

  /** By flow, the time from a value's first piece to its end. */
  private final Map<Integer, Double> leadNanos = new HashMap<>();

  public EarlyBird(TaskGraph<T> graph, Policy policy, ValueSender<T> outbox, Clock clock) {
    this.graph = graph;
    this.policy = policy;
    this.outbox = outbox;
    this.clock = clock;
    flows = new Flows(graph);
  }

  /** Takes the next piece of a value that a task of this rank will finish. */
  public void add(T producer, int flow, Piece piece, long valueBytes) {
    if (graph.owner(producer) != policy.rank()) {
      throw new IllegalArgumentException(producer + " does not run on rank " + policy.rank());
    }
    Consumers<T> consumers = Consumers.of(graph, flows, producer, policy.rank()).get(flow);
    List<Integer> ranks = consumers.ranksFrom(policy.rank());
    if (ranks.isEmpty()) {
      return;
    }
    long priority = policy.effective(consumers.remotePriority());
    var header = new Header<>(producer, flow, valueBytes, priority, null);
    Pace pace = policy.linkAt(graph.stage(producer));
    Unfinished<T> value =
        unfinished.computeIfAbsent(
            new ValueId<>(producer, flow), _ -> new Unfinished<>(header, ranks, clock.nanos()));
    value.pieces.add(piece);
    if (value.shipment != null) {
      outbox.extend(value.shipment, value.pieces, pace);
    } else if (gains(value, pace)) {
      value.shipment = outbox.start(header, value.pieces, ranks, pace);
    }
  }

  private boolean gains(Unfinished<T> value, Pace pace) {
    long bytes = Piece.bytes(value.pieces);
    double lead = leadNanos.getOrDefault(value.header.flow(), Double.POSITIVE_INFINITY);
    double left = lead - (double) (clock.nanos() - value.startNanos);
    double gain = Math.min(left, (double) (pace.hopNanos(bytes) + pace.copyNanos(bytes)));
    return !ValueSender.rides(bytes) && gain > 2.0 * Pace.MESSAGE_NANOS * value.ranks.size();
  }

  /**
   * Sends a finished value, or the rest of it if its first pieces have been offered.
   *
   * @throws IllegalStateException if the value does not start with the pieces given early
   */
  @Override
  public void publish(Header<T> header, Payload payload, List<Integer> ranks, Pace pace) {
    Unfinished<T> value = unfinished.remove(new ValueId<>(header.producer(), header.flow()));
    if (value == null) {
      outbox.publish(header, payload, ranks, pace);
      return;
    }
    List<Piece> pieces = payload.pieces();
    if (!pieces.subList(0, Math.min(pieces.size(), value.pieces.size())).equals(value.pieces)) {
      throw new IllegalStateException(
          "the value of " + header.producer() + " does not start with the pieces given early");
    }
    double lead = (double) (clock.nanos() - value.startNanos);
    leadNanos.merge(header.flow(), lead, (mean, last) -> mean + LATEST_WEIGHT * (last - mean));
    if (value.shipment == null) {
      outbox.publish(header, payload, ranks, pace);
    } else {
      outbox.extend(value.shipment, pieces, pace);
      outbox.announce(value.shipment, header, clock.nanos());
    }
  }
}
