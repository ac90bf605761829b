package dev.tilechol.dag.run;

import static dev.tilechol.dag.testing.Budgets.withBudget;
import static dev.tilechol.dag.testing.ListedGraph.DATA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.comm.job.Job;
import dev.tilechol.dag.graph.GraphChecker;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.remote.MulticastTree;
import dev.tilechol.dag.schedule.Methods;
import dev.tilechol.dag.schedule.SpeedUps;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.dag.testing.ListedGraph;
import dev.tilechol.dag.testing.ListedGraph.Node;
import dev.tilechol.dag.testing.LoopbackCluster;
import dev.tilechol.instrumentation.recording.JvmMeter;
import dev.tilechol.instrumentation.recording.Log;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.recording.Recording;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskRuntimeTest {
  @Property(tries = 30, seed = "11", shrinking = ShrinkingMode.OFF)
  void anyGraphGivesTheSerialResults(
      @ForAll @IntRange(min = 1, max = 7) int ranks,
      @ForAll @IntRange(min = 1, max = 10) int workers,
      @ForAll MulticastTree multicast,
      @ForAll boolean noBudget,
      @ForAll long seed)
      throws InterruptedException {
    RuntimeOptions options = RuntimeOptions.of(workers).withMulticast(multicast);
    try (var cluster = new LoopbackCluster(ranks, noBudget ? withBudget(options, 0) : options)) {
      assertSerialResults(cluster, ListedGraph.random(new Random(seed), 150, ranks), ranks);
    }
  }

  @ParameterizedTest
  @Timeout(60)
  @CsvSource({"AUTO, 2", "STAR, 2", "CHAIN, 2", "BINOMIAL, 2", "AUTO, 8", "CHAIN, 8"})
  void aHostileNetworkChangesNoResult(MulticastTree multicast, int workers)
      throws InterruptedException {
    // On a link that is thought to be slow, segments are small and early pieces seem to pay.
    var slow = new CostModel(1e-3, 1e7, Double.POSITIVE_INFINITY);
    RuntimeOptions options =
        withBudget(RuntimeOptions.of(workers).withMulticast(multicast), 200_000).withNetwork(slow);
    try (var cluster = new LoopbackCluster(Job.stressed(5, 3), options)) {
      assertSerialResults(cluster, ListedGraph.random(new Random(5), 200, 5), 5);
    }
  }

  @Test
  @Timeout(60)
  void runsFollowOneAnotherWithNoBarrier() throws InterruptedException {
    var random = new Random(1);
    List<ListedGraph> graphs = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      graphs.add(ListedGraph.random(random, i % 10, 3));
    }
    List<Checksums> bodies = graphs.stream().map(Checksums::new).toList();
    try (var cluster = new LoopbackCluster(3, RuntimeOptions.of(2))) {
      LoopbackCluster.totals(
          cluster.call(
              runtime -> {
                RunTotals last = null;
                for (int i = 0; i < graphs.size(); i++) {
                  last = runtime.run(graphs.get(i), bodies.get(i));
                }
                return last;
              }));
    }
    for (int i = 0; i < graphs.size(); i++) {
      assertThat(bodies.get(i).sums()).isEqualTo(Checksums.expected(graphs.get(i)));
    }
  }

  private static void assertSerialResults(LoopbackCluster cluster, ListedGraph graph, int ranks)
      throws InterruptedException {
    GraphChecker.check(graph, ranks);
    var body = new Checksums(graph);
    List<RunTotals> totals =
        LoopbackCluster.totals(
            cluster.call(runtime -> runtime.run(graph, body, RecorderOptions.PLAIN)));
    assertThat(body.sums()).isEqualTo(Checksums.expected(graph));
    assertThat(totals.stream().mapToLong(RunTotals::tasks).sum()).isEqualTo(graph.size());
  }

  @ParameterizedTest
  @Timeout(60)
  @CsvSource({"slow-rank=0:1, '1,3,2,0'", "priorities=off, '0,1,2,3'"})
  void readyTasksGoByPriorityUnlessThatIsOff(String spec, String expected)
      throws InterruptedException {
    var graph = new ListedGraph();
    graph.add(0, 1);
    Node urgent = graph.add(0, 5);
    graph.add(0, 2);
    graph.add(0, 3, urgent);
    List<String> order = new ArrayList<>();
    var options = RuntimeOptions.of(1).withPerturbation(Perturbation.parse(List.of(spec)));
    try (var cluster = new LoopbackCluster(1, options)) {
      cluster.run(
          graph,
          (task, context) -> {
            order.add(String.valueOf(task.id()));
            context.output(DATA, new long[0]);
          });
    }
    assertThat(String.join(",", order)).isEqualTo(expected);
  }

  @Test
  @Timeout(60)
  void idleWorkersShareASplitAndTheTraceHoldsItsCost() throws InterruptedException {
    var graph = new ListedGraph();
    graph.add(0, 0);
    var together = new Phaser(3);
    Set<Integer> workers = ConcurrentHashMap.newKeySet();
    try (var cluster = new LoopbackCluster(1, RuntimeOptions.of(3))) {
      LoopbackCluster.Call call =
          runtime ->
              runtime.run(
                  graph,
                  (_, context) -> {
                    context.split(
                        3,
                        (_, worker) -> {
                          workers.add(worker);
                          context.addFlops(10);
                          together.arriveAndAwaitAdvance();
                        });
                    context.output(DATA, new long[4]);
                  },
                  new RecorderOptions(true, Integer.MAX_VALUE, JvmMeter.NONE, null));
      RunTotals totals = LoopbackCluster.totals(cluster.call(call)).getFirst();
      TaskCost cost = TaskCost.fromNotes(totals.recording().log().tasks().getFirst().notes(), 0);
      assertThat(workers).containsExactlyInAnyOrder(0, 1, 2);
      assertThat(totals.flops()).isEqualTo(30);
      assertThat(cost.splits()).isEqualTo(1);
      assertThat(cost.width()).isEqualTo(3);
      assertThat(cost.spanNanos()).isBetween(cost.partNanos() / 3, cost.partNanos());
      assertThat(cost.outputBytes()).isEqualTo(Map.of("data", 32L));
    }
  }

  @Test
  @Timeout(60)
  void aStepTakesNoMoreWorkersThanItsCurveAllots() throws InterruptedException {
    var peakAtTwo = new SpeedUps(List.of(new SpeedUps.Curve(1, List.of(1.0, 1.9, 1.5, 1.6))));
    RuntimeOptions options = RuntimeOptions.of(4).withSpeedUps(peakAtTwo);
    assertThat(mostAtOnce(options, 2)).isEqualTo(2);
    Methods usual = Methods.DEFAULT;
    var rigid = new Methods(usual.earlyBird(), usual.onlineTrees(), false);
    assertThat(mostAtOnce(options.withMethods(rigid), 1)).isOne();
  }

  /** The most parts of a split that ran at once, where each waits for so many to have started. */
  private static int mostAtOnce(RuntimeOptions options, int meeting) throws InterruptedException {
    var graph = new ListedGraph();
    graph.add(0, 0);
    var together = new Phaser(meeting);
    var running = new AtomicInteger();
    var most = new AtomicInteger();
    TaskContext.Part part =
        (_, _) -> {
          most.accumulateAndGet(running.incrementAndGet(), Math::max);
          together.arriveAndAwaitAdvance();
          running.decrementAndGet();
        };
    try (var cluster = new LoopbackCluster(1, options)) {
      LoopbackCluster.totals(
          cluster.call(
              runtime -> runtime.run(graph, (_, context) -> context.split(400, 1000, part))));
    }
    return most.get();
  }

  @Test
  @Timeout(60)
  void receivedBytesCountWhileAValueHasAUse() throws InterruptedException {
    var graph = new ListedGraph();
    graph.add(1, 0, graph.add(0, 0, graph.add(1, 0, graph.add(0, 0))));
    try (var cluster = new LoopbackCluster(2, RuntimeOptions.of(1))) {
      List<RunTotals> totals =
          cluster.run(graph, (_, context) -> context.output(DATA, new long[2_000]));

      // Rank 1 gets two values, and is done with the first before the second is made.
      assertThat(totals.get(1).peakReceivedBytes()).isEqualTo(16_000);
    }
  }

  @Test
  @Timeout(60)
  void aValueIsGarbageAfterItsLastUse() throws InterruptedException {
    var graph = new ListedGraph();
    Node last = graph.add(0, 0, graph.add(0, 0, graph.add(0, 0)));
    var first = new AtomicReference<WeakReference<long[]>>();
    boolean[] freed = {false};
    try (var cluster = new LoopbackCluster(1, RuntimeOptions.of(2))) {
      cluster.run(
          graph,
          (task, context) -> {
            long[] value = new long[1];
            first.compareAndSet(null, new WeakReference<>(value));
            context.output(DATA, value);
            if (task.equals(last)) {
              System.gc();
              freed[0] = first.get().refersTo(null);
            }
          });
    }
    assertThat(freed[0]).isTrue();
  }

  @Test
  @Timeout(60)
  void noValueArrivesBeforeItWasSentThoughAClockIsWrong() throws InterruptedException {
    ListedGraph graph = ListedGraph.random(new Random(2), 30, 2);
    // The latency is far above the error of synchronizing, and far below the offset.
    var faults = Perturbation.parse(List.of("clock=1:3600s:100ppm", "latency=20ms"));
    try (var cluster = new LoopbackCluster(2, RuntimeOptions.of(1).withPerturbation(faults))) {
      var body = new Checksums(graph);
      List<Recording> ranks =
          LoopbackCluster.totals(
                  cluster.call(
                      runtime ->
                          runtime.run(
                              graph,
                              body,
                              new RecorderOptions(true, Integer.MAX_VALUE, JvmMeter.NONE, null))))
              .stream()
              .map(RunTotals::recording)
              .toList();
      for (Recording rank : ranks) {
        assertThat(rank.log().transfers()).isNotEmpty();
        for (Log.Arrival arrival : rank.log().transfers()) {
          long sent = ranks.get(arrival.fromRank()).corrected(arrival.sentNanos());
          assertThat(rank.corrected(arrival.endNanos())).isGreaterThan(sent);
        }
      }
    }
  }
}
