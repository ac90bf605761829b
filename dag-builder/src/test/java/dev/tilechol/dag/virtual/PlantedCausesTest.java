package dev.tilechol.dag.virtual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.GraphChecker;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.dag.testing.ListedGraph;
import dev.tilechol.dag.testing.ListedGraph.Node;
import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.api.Phase;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.recording.JvmMeter;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each cause is planted in a simulated run, and the diagnosis must find it. */
class PlantedCausesTest {
  private static final long MS = 1_000_000;
  private static final int TILES = 24;

  private static Machine machine(int ranks, int workers, String... faults) {
    var options = RuntimeOptions.of(workers).withPerturbation(Perturbation.parse(List.of(faults)));
    return new Machine(ranks, options, new Link(2_000, 1e10), Overheads.TYPICAL);
  }

  /** A task that runs at 10 Gflop/s. */
  private static TaskCost lasting(long nanos) {
    return new TaskCost(nanos, 0, 1, 0, 0, 10 * nanos, Map.of("data", 100_000L));
  }

  private static Diagnosis diagnose(List<RunTotals> ranks) {
    var run = new RecordedRun(ranks.stream().map(RunTotals::recording).toList(), Map.of());
    return new Diagnosis(run, finding -> finding.kind() + " " + finding.culprit(), 0);
  }

  private static <T> Diagnosis diagnose(
      TaskGraph<T> graph, Machine machine, Function<T, TaskCost> costs) {
    return diagnose(
        new VirtualRun<>(graph, machine, (_, _, _) -> 1).run(costs, RecorderOptions.PLAIN));
  }

  private static Diagnosis factor(Machine machine) {
    return diagnose(
        new TextbookCholeskyGraph(TILES, machine.ranks()), machine, _ -> lasting(2 * MS));
  }

  /** The share of the run's length that is put down to the cause. */
  private static double share(Diagnosis diagnosis, Cause cause) {
    return diagnosis.phases().stream()
            .filter(phase -> phase.cause() == cause)
            .mapToDouble(phase -> phase.end() - phase.start())
            .sum()
        / diagnosis.seconds();
  }

  private static void assertMostly(Diagnosis diagnosis, Cause cause, String finding) {
    assertThat(share(diagnosis, cause)).as("%s in %s", cause, diagnosis).isGreaterThan(0.7);
    assertThat(diagnosis.phases())
        .filteredOn(phase -> phase.cause() == cause)
        .allSatisfy(phase -> assertThat(phase.advice()).startsWith(finding));
  }

  @Test
  void theGraphOfTheseCasesIsSound() {
    GraphChecker.check(new TextbookCholeskyGraph(6, 4), 4);
    // The chain is potrf, trsm, update in each step but the last.
    assertThat(factor(machine(4, 2)).criticalPathSeconds())
        .isCloseTo((3 * TILES - 2) * 0.002, withinPercentage(1e-6));
  }

  @ParameterizedTest
  @CsvSource({"1, 2", "2, 1"})
  void aHealthyRunIsCompute(int ranks, int workers) {
    // With fewer tile rows, the owner of the last one has a tenth more work than its share.
    Diagnosis diagnosis =
        diagnose(
            new TextbookCholeskyGraph(2 * TILES, ranks),
            machine(ranks, workers),
            _ -> lasting(2 * MS));
    assertThat(share(diagnosis, Cause.COMPUTE)).as("%s", diagnosis).isGreaterThan(0.9);
  }

  @ParameterizedTest
  @CsvSource({"1, 4", "4, 1"})
  void aSlowDiagonalIsTheCriticalPath(int ranks, int workers) {
    assertMostly(
        factor(machine(ranks, workers, "slow-task=potrf:200")), Cause.CRITICAL_PATH, "CHAIN potrf");
  }

  @ParameterizedTest
  @CsvSource({"latency=50ms, LATENCY", "bandwidth=500kB/s, BANDWIDTH"})
  void aSlowLinkIsCommunicationOfTheRightKind(String fault, String finding) {
    assertMostly(factor(machine(4, 1, fault)), Cause.COMMUNICATION, finding);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void aSlowRankIsImbalanceAndIsNamed(int rank) {
    assertMostly(
        factor(machine(4, 1, "slow-rank=" + rank + ":4")), Cause.IMBALANCE, "SLOW_RANK " + rank);
  }

  @Test
  void aSlowLinkAndThenASlowDiagonalAreFoundInThatOrder() {
    Diagnosis diagnosis = factor(machine(4, 1, "latency=50ms@0-0.5", "slow-task=potrf:200@0.5-1"));
    assertThat(diagnosis.phases())
        .map(Phase::cause)
        .containsExactly(Cause.COMMUNICATION, Cause.CRITICAL_PATH);
  }

  @Test
  void aChainThatWaitsBehindLessUrgentTasksIsPriority() {
    // Without priorities the chain's head waits for all the filler, and the chain then runs alone.
    var graph = new ListedGraph();
    for (int i = 0; i < 300; i++) {
      graph.add(0, 0);
    }
    Node chain = graph.add(0, 1);
    for (int i = 0; i < 70; i++) {
      chain = graph.add(0, 1, chain);
    }
    Diagnosis planted = diagnose(graph, machine(1, 4, "priorities=off"), _ -> lasting(2 * MS));
    Diagnosis healthy = diagnose(graph, machine(1, 4), _ -> lasting(2 * MS));
    assertThat(planted.phases()).map(Phase::cause).containsExactly(Cause.COMPUTE, Cause.PRIORITY);
    assertThat(healthy.phases()).map(Phase::cause).containsExactly(Cause.COMPUTE);
  }

  @Test
  void tasksHeldByOrderingEdgesAloneAreThrottled() {
    var graph = new ListedGraph();
    Node data = graph.add(0, 0);
    for (int i = 1; i <= 200; i++) {
      Node task = graph.add(0, 0, data);
      if (i > 2) {
        graph.link(new Node(i - 2), Flow.ORDER, task);
      }
    }
    assertMostly(diagnose(graph, machine(1, 8), _ -> lasting(2 * MS)), Cause.THROTTLED, "HELD");
  }

  @Test
  void tasksShorterThanTheirSchedulingAreOverhead() {
    assertMostly(
        diagnose(new TextbookCholeskyGraph(TILES, 1), machine(1, 2), _ -> lasting(2_000)),
        Cause.OVERHEAD,
        "SMALL_TASKS");
  }

  @Test
  void collectionPausesAreTheJvm() {
    var simulation =
        new VirtualRun<>(new TextbookCholeskyGraph(TILES, 1), machine(1, 2), (_, _, _) -> 1);
    // The world stands still for half of the time, so each task takes twice its 2 ms.
    JvmMeter pausing =
        () ->
            new JvmMeter.Reading(simulation.clock().nanos(), simulation.clock().nanos() / 2, 0, 0);
    var recording = new RecorderOptions(false, 2, pausing, null);
    assertMostly(diagnose(simulation.run(_ -> lasting(4 * MS), recording)), Cause.JVM, "PAUSES");
  }

  @Test
  void theSecondsLostAreTheIdleTime() {
    Diagnosis diagnosis = factor(machine(4, 2, "latency=20ms"));
    long tasks = TILES * (TILES + 1) * (TILES + 2) / 6;
    assertThat(diagnosis.phases().stream().mapToDouble(Phase::secondsLost).sum())
        .isCloseTo(diagnosis.seconds() - tasks * 0.002 / 8, withinPercentage(0.1));
  }
}
