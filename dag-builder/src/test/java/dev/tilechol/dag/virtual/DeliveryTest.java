package dev.tilechol.dag.virtual;

import static dev.tilechol.dag.testing.Budgets.withBudget;
import static dev.tilechol.dag.testing.ListedGraph.DATA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.remote.MulticastTree;
import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.dag.schedule.Methods;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.dag.testing.ListedGraph;
import dev.tilechol.dag.testing.ListedGraph.Node;
import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.recording.TimeSeries;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Segments and early-bird delivery, on cases whose times can be worked out by hand. */
class DeliveryTest {
  private static final long MS = 1_000_000;
  private static final long MB = 1_000_000;
  private static final int PIECES = 10;

  /** A megabyte takes a millisecond, and all headers together under a fiftieth of that. */
  private static final Link NARROW = new Link(0, 1e9);

  private static final double HEADERS = 0.02;
  private static final RuntimeOptions OPTIONS =
      RuntimeOptions.of(1).withNetwork(new CostModel(0, 1e9, Double.POSITIVE_INFINITY));

  private Overheads overheads = Overheads.NONE;
  private ListedGraph graph = new ListedGraph();
  private final Map<Node, PieceModel.Early<Node>> early = new HashMap<>();
  private final Map<Node, Double> startMillis = new HashMap<>();

  private static TaskCost cost(long nanos, long bytes) {
    return new TaskCost(nanos, 0, 1, 0, 0, 0, Map.of("data", bytes));
  }

  private List<RunTotals> run(int ranks, RuntimeOptions options, Function<Node, TaskCost> costs) {
    var model =
        new PieceModel<Node>() {
          @Override
          public int pieces(Node producer, Flow<?> flow, long bytes) {
            return PIECES;
          }

          @Override
          public Optional<Early<Node>> early(Node task) {
            return Optional.ofNullable(early.get(task));
          }
        };
    var machine = new Machine(ranks, options, NARROW, overheads);
    var simulation = new VirtualRun<>(graph, machine, model);
    return simulation.run(
        task -> {
          assertThat(startMillis.put(task, simulation.clock().nanos() / 1e6)).isNull();
          return costs.apply(task);
        },
        RecorderOptions.PLAIN);
  }

  @Test
  void aChainPassesOnEachSegmentAsItComes() {
    Node producer = graph.add(0, 0);
    Node last = producer;
    for (int rank = 1; rank < 8; rank++) {
      last = graph.add(rank, 0, producer);
    }
    run(8, OPTIONS.withMulticast(MulticastTree.CHAIN), _ -> cost(0, 10 * MB));
    // Each of the six later hops adds a segment, and its announcement waits for no other.
    assertThat(startMillis.get(last)).isCloseTo(10 + 6, within(HEADERS));
  }

  /**
   * The value takes 100 ms to encode or to decode. If it were encoded for each hop, a rank within
   * the chain would be busy for 200 ms, and the root of the star for 400.
   */
  @ParameterizedTest
  @CsvSource({"CHAIN, 200", "STAR, 300"})
  void aSegmentIsEncodedOnceOnItsWay(MulticastTree tree, double mostMillis) {
    overheads = new Overheads(0, 0, 0, 0, 1e8);
    Node producer = graph.add(0, 0);
    List<Node> consumers = IntStream.range(1, 5).mapToObj(r -> graph.add(r, 0, producer)).toList();
    run(5, OPTIONS.withMulticast(tree), _ -> cost(0, 10 * MB));
    assertThat(consumers)
        .allSatisfy(task -> assertThat(startMillis.get(task)).isStrictlyBetween(110.0, mostMillis));
  }

  @Test
  void anUrgentValueOvertakesOneThatIsOnItsWay() {
    Node large = graph.add(0, 1);
    graph.add(1, 0, large);
    Node urgent = graph.add(1, 9, graph.add(0, 0));
    run(2, OPTIONS, task -> task.equals(large) ? cost(0, 20 * MB) : cost(MS, MB / 10));
    // Its ACTIVATE waits for the first segment, and its PUT for the second.
    assertThat(startMillis.get(urgent)).isCloseTo(2 + 2 + 0.1, within(HEADERS));
  }

  @Test
  void aForwardedValueIsAsUrgentAsThoseWhoWaitForIt() {
    Node producer = graph.add(0, 0);
    graph.add(3, 9, producer);
    graph.add(4, 0, producer);
    graph.add(1, 0, producer);
    graph.add(2, 0, producer);
    Node other = graph.add(1, 5, graph.add(0, 0));
    // The tree's second branch, through rank 1, serves no urgent task.
    run(5, OPTIONS.withMulticast(MulticastTree.BINOMIAL), _ -> cost(0, 10 * MB));
    assertThat(startMillis.get(other)).isCloseTo(10 + 10, within(HEADERS));
  }

  @Test
  void aValueMayExceedTwoGibibytes() {
    Node consumer = graph.add(1, 0, graph.add(0, 0));
    run(2, OPTIONS, _ -> cost(0, 5_000 * MB));
    assertThat(startMillis.get(consumer)).isCloseTo(5_000, within(HEADERS));
  }

  @ParameterizedTest
  @CsvSource({"true, 40, 21", "false, 40, 30", "true, 19, 30"})
  void piecesLeaveAsTheyBecomeFinalIfHalfTheBudgetHoldsTheValue(
      boolean earlyBird, long budgetMegabytes, double start) {
    Node producer = graph.add(0, 0);
    Node consumer = graph.add(1, 0, producer);
    early.put(producer, new PieceModel.Early<>(producer, DATA, 10 * MB, PIECES, 0));
    RuntimeOptions options =
        withBudget(OPTIONS.withMethods(new Methods(earlyBird, true, true)), budgetMegabytes * MB);
    TimeSeries seen = run(2, options, _ -> cost(20 * MS, 10 * MB)).get(1).recording().series();

    assertThat(startMillis.get(consumer)).isCloseTo(start, within(HEADERS));
    double waited = 0;
    for (Counter step :
        List.of(Counter.ACTIVATE, Counter.GET, Counter.PUT, Counter.TRANSFER_QUEUE)) {
      waited += seen.total(step.index()) / MS;
    }
    assertThat(waited).isCloseTo(start - 20, within(HEADERS));
    assertThat(seen.total(Counter.BYTES.index())).isCloseTo(10 * MB, within(1.0));
  }

  @Test
  void aTaskCanGiveThePiecesOfALaterOne() {
    Node first = graph.add(0, 0);
    Node second = graph.add(0, 0, first);
    Node consumer = graph.add(1, 0, second);
    early.put(first, new PieceModel.Early<>(second, DATA, 10 * MB, PIECES / 2, 0));
    run(2, OPTIONS, _ -> cost(20 * MS, 10 * MB));
    assertThat(startMillis.get(consumer)).isCloseTo(40 + 5, within(HEADERS));
  }

  @ParameterizedTest
  @CsvSource({"1000000, 20", "1000, 1"})
  void valuesGoEarlyOnlyWhileThatIsSeenToGainTime(long taskNanos, int sentEarly) {
    for (int i = 0; i < 20; i++) {
      Node producer = graph.add(0, 0);
      graph.add(1, 0, producer);
      early.put(producer, new PieceModel.Early<>(producer, DATA, MB, PIECES, 0));
    }
    RuntimeOptions options = withBudget(OPTIONS, 100 * MB);
    long with = run(2, options, _ -> cost(taskNanos, MB)).getFirst().bytesSent();
    startMillis.clear();
    early.clear();
    long without = run(2, options, _ -> cost(taskNanos, MB)).getFirst().bytesSent();
    // An early announcement is 65 bytes long.
    assertThat(with - without).isEqualTo(65L * sentEarly);
  }

  @Property(tries = 150, seed = "5")
  void earlyPiecesDeadlockNoGraph(
      @ForAll @IntRange(min = 2, max = 9) int ranks,
      @ForAll MulticastTree tree,
      @ForAll @IntRange(max = 3) int budgetMegabytes,
      @ForAll long seed) {
    var random = new Random(seed);
    graph = ListedGraph.random(random, 100, ranks);
    early.clear();
    startMillis.clear();
    IntFunction<Long> bytes = id -> id % 7 * MB / 7;
    for (int id = 0; id < graph.size(); id += 2) {
      int pieces = bytes.apply(id) == 0 ? 0 : random.nextInt(PIECES + 1);
      early.put(
          new Node(id), new PieceModel.Early<>(new Node(id), DATA, bytes.apply(id), pieces, 0));
    }
    run(
        ranks,
        withBudget(OPTIONS.withMulticast(tree), budgetMegabytes * MB),
        task -> cost(random.nextLong(3 * MS), bytes.apply(task.id())));
    assertThat(startMillis).hasSize(graph.size());
  }
}
