package dev.tilechol.dag.earlybird;

import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.remote.LinkEstimate;
import dev.tilechol.dag.remote.OutgoingValue;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.dag.remote.Piece;
import dev.tilechol.dag.remote.Publisher;
import dev.tilechol.dag.remote.ValueHeader;
import dev.tilechol.dag.remote.ValueId;
import dev.tilechol.dag.remote.ValueSender;
import dev.tilechol.dag.schedule.Consumers;
import dev.tilechol.dag.schedule.SchedulerSettings;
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
    final ValueHeader<T> header;
    final List<Integer> ranks;
    final long startNanos;
    final List<Piece> pieces = new ArrayList<>();
    @Nullable OutgoingValue<T> outgoing;

    Unfinished(ValueHeader<T> header, List<Integer> ranks, long startNanos) {
      this.header = header;
      this.ranks = ranks;
      this.startNanos = startNanos;
    }
  }

  private final ValueSender<T> sender;
  private final TaskGraph<T> graph;
  private final Flows flows;
  private final SchedulerSettings settings;
  private final Clock clock;
  private final Map<ValueId<T>, Unfinished<T>> unfinished = new HashMap<>();

  /** By flow, the time from a value's first piece to its end. */
  private final Map<Integer, Double> leadNanos = new HashMap<>();

  public EarlyBird(
      TaskGraph<T> graph, SchedulerSettings settings, ValueSender<T> sender, Clock clock) {
    this.graph = graph;
    this.settings = settings;
    this.sender = sender;
    this.clock = clock;
    flows = new Flows(graph);
  }

  /** Takes the next piece of a value that a task of this rank will finish. */
  public void add(T producer, int flow, Piece piece, long valueBytes) {
    if (graph.owner(producer) != settings.rank()) {
      throw new IllegalArgumentException(producer + " does not run on rank " + settings.rank());
    }
    Consumers<T> consumers = Consumers.of(graph, flows, producer, settings.rank()).get(flow);
    List<Integer> ranks = consumers.ranksFrom(settings.rank());
    if (ranks.isEmpty()) {
      return;
    }
    long priority = settings.effective(consumers.remotePriority());
    var header = new ValueHeader<>(producer, flow, valueBytes, priority, null);
    LinkEstimate link = settings.linkAt(graph.stage(producer));
    Unfinished<T> value =
        unfinished.computeIfAbsent(
            new ValueId<>(producer, flow), _ -> new Unfinished<>(header, ranks, clock.nanos()));
    value.pieces.add(piece);
    if (value.outgoing != null) {
      sender.extend(value.outgoing, value.pieces, link);
    } else if (gains(value, link)) {
      value.outgoing = sender.start(header, value.pieces, ranks, link);
    }
  }

  private boolean gains(Unfinished<T> value, LinkEstimate link) {
    long bytes = Piece.bytes(value.pieces);
    double lead = leadNanos.getOrDefault(value.header.flow(), Double.POSITIVE_INFINITY);
    double left = lead - (double) (clock.nanos() - value.startNanos);
    double gain = Math.min(left, (double) (link.hopNanos(bytes) + link.copyNanos(bytes)));
    return !ValueSender.rides(bytes)
        && gain > 2.0 * LinkEstimate.MESSAGE_NANOS * value.ranks.size();
  }

  /**
   * Sends a finished value, or the rest of it if its first pieces have been offered.
   *
   * @throws IllegalStateException if the value does not start with the pieces given early
   */
  @Override
  public void publish(
      ValueHeader<T> header, Payload payload, List<Integer> ranks, LinkEstimate link) {
    Unfinished<T> value = unfinished.remove(new ValueId<>(header.producer(), header.flow()));
    if (value == null) {
      sender.publish(header, payload, ranks, link);
      return;
    }
    List<Piece> pieces = payload.pieces();
    if (!pieces.subList(0, Math.min(pieces.size(), value.pieces.size())).equals(value.pieces)) {
      throw new IllegalStateException(
          "the value of " + header.producer() + " does not start with the pieces given early");
    }
    double lead = (double) (clock.nanos() - value.startNanos);
    leadNanos.merge(header.flow(), lead, (mean, last) -> mean + LATEST_WEIGHT * (last - mean));
    if (value.outgoing == null) {
      sender.publish(header, payload, ranks, link);
    } else {
      sender.extend(value.outgoing, pieces, link);
      sender.announce(value.outgoing, header, clock.nanos());
    }
  }
}
