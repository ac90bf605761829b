package dev.tilechol.dag.virtual;

import static dev.tilechol.dag.testing.Budgets.withBudget;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.remote.MulticastTree;
import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.dag.schedule.Methods;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.dag.testing.ListedGraph;
import dev.tilechol.dag.testing.ListedGraph.Node;
import dev.tilechol.instrumentation.arrivals.ArrivalSums;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scheduling policy and the protocol, on cases whose times can be worked out by hand. */
class VirtualRunTest {
  private static final long MS = 1_000_000;
  private static final long MB = 1_000_000;

  /** A megabyte takes a millisecond. */
  private static final Link NARROW = new Link(0, 1e9);

  /** Headers are a few hundred bytes each, and so take less than a microsecond. */
  private static final Offset<Double> HEADERS = Offset.offset(0.02);

  private final ListedGraph graph = new ListedGraph();
  private final Map<Node, Double> startMillis = new HashMap<>();
  private double endMillis;

  private static TaskCost cost(long nanos, long bytes) {
    return new TaskCost(nanos, 0, 1, 0, 0, 0, Map.of("data", bytes));
  }

  private List<RunTotals> run(
      int ranks, RuntimeOptions options, Link link, Function<Node, TaskCost> costs) {
    return run(new Machine(ranks, options, link, Overheads.NONE), costs);
  }

  private List<RunTotals> run(Machine machine, Function<Node, TaskCost> costs) {
    var simulation = new VirtualRun<>(graph, machine, (_, _, _) -> 1);
    List<RunTotals> totals =
        simulation.run(
            task -> {
              startMillis.put(task, simulation.clock().nanos() / 1e6);
              return costs.apply(task);
            },
            RecorderOptions.PLAIN);
    endMillis = simulation.clock().nanos() / 1e6;
    return totals;
  }

  @ParameterizedTest
  @CsvSource({"1, 18", "2, 10", "4, 6", "16, 4"})
  void aMoldableTaskTakesItsSerialPartAndAShareOfTheRest(int workers, double millis) {
    graph.add(0, 0);
    // Twice eight parts of 1 ms.
    var cost = new TaskCost(2 * MS, 2, 8, 16 * MS, 2 * MS, 0, Map.of());
    run(1, RuntimeOptions.of(workers), Link.IDEAL, _ -> cost);
    assertThat(endMillis).isCloseTo(millis, Offset.offset(1e-5));
  }

  @Test
  void aSplitsWorkersArriveWhenTheirLastPartEnds() {
    graph.add(0, 0);
    // The task's own worker runs a part of 5 ms, and two others each run two of 1 ms.
    var cost = new TaskCost(0, 1, 5, 9 * MS, 5 * MS, 0, Map.of());
    ArrivalSums arrivals =
        run(1, RuntimeOptions.of(3), Link.IDEAL, _ -> cost).getFirst().recording().arrivals();
    assertThat(arrivals.steps()).isEqualTo(1);
    assertThat(arrivals.reclaimableNanos()).isEqualTo(2 * 3 * MS);
    assertThat(arrivals.workerNanos()).isEqualTo(3 * 5 * MS);
  }

  @Test
  void splittingCostsTheWakingOfHelpersAndOfTheTasksWorker() {
    graph.add(0, 0);
    var wakesSlowly = new Overheads(0, 0, MS, 0, Double.POSITIVE_INFINITY);
    run(
        new Machine(1, RuntimeOptions.of(2), Link.IDEAL, wakesSlowly),
        _ -> new TaskCost(0, 1, 2, 20 * MS, 10 * MS, 0, Map.of()));
    assertThat(endMillis).isEqualTo(1 + 1 + 10 + 1);
  }

  @ParameterizedTest
  @CsvSource({"9, 2, 5", "9, 50, 8", "0, 2, 8"})
  void aWorkerLeavesReadyTasksForPartsOnlyIfTheyAreMoreUrgentAndTheTasksFew(
      long priority, int others, double successorStart) {
    Node wide = graph.add(0, priority);
    Node successor = graph.add(0, 99, wide);
    for (int i = 0; i < others; i++) {
      graph.add(0, 0);
    }
    var moldable = new TaskCost(0, 1, 8, 8 * MS, MS, 0, Map.of());
    run(
        1,
        RuntimeOptions.of(2),
        Link.IDEAL,
        task -> task.equals(wide) ? moldable : cost(task.id() == 2 ? 2 * MS : 20 * MS, 0));
    assertThat(startMillis.get(successor)).isEqualTo(successorStart);
  }

  @ParameterizedTest
  @CsvSource({"7168, 1", "7169, 3", "100000, 5"})
  void aSmallValueRidesAlongAndALargeOneIsFetched(long bytes, double crossings) {
    Node consumer = graph.add(1, 0, graph.add(0, 0));
    run(2, RuntimeOptions.of(1), new Link(MS, Double.POSITIVE_INFINITY), _ -> cost(0, bytes));
    assertThat(startMillis.get(consumer)).isEqualTo(crossings);
  }

  @ParameterizedTest
  @CsvSource({"STAR, 7, 7", "CHAIN, 1, 7", "BINOMIAL, 3, 3", "AUTO, 4, 4"})
  void aValueReachesEachRankOnceAndTheMostUrgentFirst(
      MulticastTree tree, long copiesFromRoot, double lastMillis) {
    Node producer = graph.add(2, 0);
    Node urgent = graph.add(6, 9, producer);
    for (int i = 0; i < 16; i++) {
      graph.add(i % 8, 0, producer);
    }
    RuntimeOptions options =
        RuntimeOptions.of(1).withMulticast(tree).withMethods(Methods.DEFAULT.withoutOnlineTrees());
    List<RunTotals> totals = run(8, options, NARROW, _ -> cost(0, MB));
    assertThat(totals.get(2).bytesSent() / MB).isEqualTo(copiesFromRoot);
    assertThat(totals.stream().mapToLong(RunTotals::bytesSent).sum() / MB).isEqualTo(7);
    assertThat(startMillis.get(urgent)).isCloseTo(1, HEADERS);
    assertThat(endMillis).isCloseTo(lastMillis, HEADERS);
  }

  @ParameterizedTest
  @CsvSource({"7, 40", "8, 20", "16, 11"})
  void aRankOfManyWorkersCopiesSeveralValuesAtOnce(int workers, double millis) {
    for (int i = 0; i < 20; i++) {
      graph.add(1, 0, graph.add(0, 0));
      graph.add(0, 0, graph.add(1, 0));
    }
    // Each rank copies 20 values in and 20 out, at 1 ms each. Four codec threads idle until the
    // last
    // arrive.
    var copying = new Overheads(0, 0, 0, 0, 1000.0 * MB);
    run(new Machine(2, RuntimeOptions.of(workers), Link.IDEAL, copying), _ -> cost(0, MB));
    assertThat(endMillis).isCloseTo(millis, HEADERS);
  }

  @ParameterizedTest
  @CsvSource({"16, 20", "15, 10"})
  void allCodecThreadsButTheFirstNeedAnIdleWorkersCore(int busyWorkers, double lastArrivalMillis) {
    for (int i = 0; i < busyWorkers; i++) {
      graph.add(0, 0);
    }
    for (int i = 0; i < 20; i++) {
      graph.add(1, 0, graph.add(0, 9));
    }
    var copying = new Overheads(0, 0, 0, 0, 1000.0 * MB);
    run(
        new Machine(2, RuntimeOptions.of(16), Link.IDEAL, copying),
        task -> cost(task.id() < busyWorkers ? 100 * MS : 0, MB));
    // The last value is decoded 1 ms after it was encoded.
    assertThat(Collections.max(startMillis.values())).isCloseTo(lastArrivalMillis + 1, HEADERS);
  }

  @Test
  void copiesOnABusyRankComeOutOfItsWorkersTime() {
    for (int i = 0; i < 32; i++) {
      graph.add(0, 0);
    }
    for (int i = 0; i < 20; i++) {
      graph.add(1, 0, graph.add(0, 9));
    }
    var copying = new Overheads(0, 0, 0, 0, 1000.0 * MB);
    run(
        new Machine(2, RuntimeOptions.of(16), Link.IDEAL, copying),
        task -> cost(task.id() < 32 ? 100 * MS : 0, MB));
    // Each worker has two long tasks, but one loses 20 ms between them.
    assertThat(endMillis).isCloseTo(220, HEADERS);
  }

  @Test
  void anUrgentValueOvertakesThoseThatWaitForTheLink() {
    for (int i = 0; i < 20; i++) {
      graph.add(1, 0, graph.add(0, 1));
    }
    Node late = graph.add(0, 0);
    Node urgent = graph.add(1, 9, late);
    // Each value takes 1 ms, and is larger than all that the message layer accepts at once.
    run(
        2,
        withBudget(RuntimeOptions.of(1), 10_000 * MB),
        new Link(0, 1e11),
        task -> cost(task.equals(late) ? 2 * MS : 0, 100 * MB));
    // Its ACTIVATE and its PUT each wait for at most the value on the link and the next one.
    assertThat(startMillis.get(urgent)).isLessThan(2 + 2 + 2 + 1.1);
    assertThat(endMillis).isCloseTo(21, HEADERS);
  }

  @ParameterizedTest
  @CsvSource({"-1, 4", "1, 6"})
  void aSlowConsumerHoldsABoundedShareOfWhatIsOnOffer(long priorityStep, long boundMegabytes) {
    // When each offer is more urgent than the last, twice the budget may be used.
    for (int i = 0; i < 100; i++) {
      graph.add(1, priorityStep * i, graph.add(0, 0));
    }
    List<RunTotals> totals =
        run(
            2,
            withBudget(RuntimeOptions.of(1), 3 * MB),
            NARROW,
            task -> cost(graph.owner(task) == 0 ? 2 * MS : 50 * MS, MB));
    assertThat(totals.get(1).peakReceivedBytes()).isBetween(3 * MB, boundMegabytes * MB);
    assertThat(endMillis).isCloseTo(2 + 1 + 100 * 50, HEADERS);
  }

  @Test
  void anIdleRankDoesNotFetchWhatItCannotUseYet() {
    Node gate = graph.add(2, 0);
    for (int i = 0; i < 50; i++) {
      graph.add(1, 0, graph.add(0, 0), gate);
    }
    List<RunTotals> totals =
        run(
            3,
            withBudget(RuntimeOptions.of(1), 2 * MB),
            NARROW,
            task -> task.equals(gate) ? cost(900 * MS, 8) : cost(5 * MS, MB));
    assertThat(totals.get(1).peakReceivedBytes() / MB).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"40, 1", "100, 2", "400, 8", "2000, 40"})
  void aRankWithAFullBudgetAsksForAQuarterOfItInOneRoundTrip(long kilobytes, int roundTrips) {
    Node gate = graph.add(2, 0);
    Node large = graph.add(0, 9);
    graph.add(1, 0, large, gate);
    Node pause = graph.add(0, 0);
    Node last = null;
    for (int i = 0; i < 40; i++) {
      last = graph.add(1, 0, graph.add(0, 0, pause));
    }
    Map<Node, TaskCost> special =
        Map.of(gate, cost(9000 * MS, 8), large, cost(0, 8 * MB), pause, cost(100 * MS, 8));
    run(
        3,
        withBudget(RuntimeOptions.of(1), 8 * MB),
        new Link(10 * MS, 1e15),
        task -> special.getOrDefault(task, cost(0, 1000 * kilobytes)));
    assertThat(startMillis.get(last)).isCloseTo(100 + 10 + 40 * roundTrips, HEADERS);
  }

  @Property(tries = 200, seed = "3")
  void noGraphDeadlocksWithNoBudgetAtAll(
      @ForAll @IntRange(min = 2, max = 12) int ranks,
      @ForAll MulticastTree tree,
      @ForAll boolean prioritized,
      @ForAll long seed) {
    var random = new Random(seed);
    ListedGraph any = ListedGraph.random(random, 120, ranks);
    var faults = Perturbation.parse(prioritized ? List.of() : List.of("priorities=off"));
    var options = withBudget(RuntimeOptions.of(1).withMulticast(tree), 0);
    var machine = new Machine(ranks, options.withPerturbation(faults), NARROW, Overheads.TYPICAL);
    int[] started = new int[any.size()];
    new VirtualRun<>(any, machine, (_, _, _) -> 1)
        .run(
            task -> {
              started[task.id()]++;
              return cost(random.nextLong(MS), random.nextLong(20_000));
            },
            RecorderOptions.PLAIN);
    assertThat(started).containsOnly(1);
  }

  @Test
  void plantedSlowdownsLengthenOnlyTheirTasks() {
    Node second = graph.add(0, 0, graph.add(0, 0));
    graph.add(1, 0, graph.add(1, 0, second));
    var faults = Perturbation.parse(List.of("slow-rank=1:4", "slow-task=node:10@0.25-0.5"));
    run(2, RuntimeOptions.of(1).withPerturbation(faults), Link.IDEAL, _ -> cost(MS, 0));
    assertThat(endMillis).isEqualTo(1 + 10 + 4 + 4);
  }

  @Test
  void aGraphThatCanNeverFinishNamesWhatWaits() {
    Node stuck = graph.add(0, 0, graph.add(0, 0));
    graph.link(stuck, ListedGraph.MORE, stuck);
    assertThatIllegalStateException()
        .isThrownBy(() -> run(1, RuntimeOptions.of(1), Link.IDEAL, _ -> cost(MS, 0)))
        .withMessageEndingWith("rank 0 ran 1 of 2 tasks; Node[id=1] lacks 1 of its inputs");
  }
}
