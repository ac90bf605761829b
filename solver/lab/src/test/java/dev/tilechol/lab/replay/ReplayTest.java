package dev.tilechol.lab.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.dag.virtual.Machine;
import dev.tilechol.dag.virtual.Overheads;
import dev.tilechol.dag.virtual.VirtualRun;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.recording.JvmMeter;
import dev.tilechol.instrumentation.recording.Log;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.flat.CholeskyGraph;
import dev.tilechol.solver.flat.CholeskyTask;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.nested.NestedGraph;
import dev.tilechol.solver.profile.Switches;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Replays traces that were themselves simulated, so that the right answers are known. */
class ReplayTest {
  private static final Tiling TILING = new Tiling(12 * 256, 256);
  private static final long TILE_BYTES = 2 * 256 * 20 * Double.BYTES;

  private static TaskCost cost(CholeskyTask task) {
    long nanos = task instanceof CholeskyTask.Share ? 0 : 4_000_000;
    Map<String, Long> bytes =
        Map.of("tile", task instanceof CholeskyTask.Trsm ? TILE_BYTES : 0, "diagonal", 0L);
    return new TaskCost(nanos / 4, 1, 3, 3 * nanos / 4, nanos / 4, nanos, bytes);
  }

  private static RecordedRun traced(TileLayout layout, int threads, String... faults) {
    return traced(layout, ReplayTest::cost, threads, faults);
  }

  private static RecordedRun traced(
      TileLayout layout, Function<CholeskyTask, TaskCost> costs, int threads, String... faults) {
    var options = RuntimeOptions.of(threads).withPerturbation(Perturbation.parse(List.of(faults)));
    var machine = new Machine(layout.ranks(), options, new Link(2_000, 10e9), Overheads.TYPICAL);
    List<RunTotals> ranks =
        new VirtualRun<>(new CholeskyGraph(layout), machine, new TilePieces(layout, costs))
            .run(costs, new RecorderOptions(true, Integer.MAX_VALUE, JvmMeter.NONE, null));
    return new RecordedRun(
        ranks.stream().map(RunTotals::recording).toList(),
        Map.of(
            "n", String.valueOf(layout.tiling().n()),
            "tile_size", String.valueOf(layout.tiling().tileSize()),
            "process_rows", String.valueOf(layout.processRows()),
            "process_columns", String.valueOf(layout.processColumns()),
            "lookahead", String.valueOf(layout.lookahead()),
            "coarse_first", String.valueOf(layout.coarseFirst()),
            "multicast", "AUTO",
            "methods", Switches.DEFAULT.text(),
            "perturb", String.join(",", faults)));
  }

  private static Replay.Prediction predict(
      RecordedRun run, Integer threads, Integer ranks, String... faults) {
    return Replay.of(run)
        .predict(
            new SetupChanges(
                threads, ranks, null, null, null, List.of(faults), Map.of(), CostModel.DEFAULT));
  }

  private static void assertSameTime(Replay.Prediction prediction, RecordedRun run) {
    assertThat(prediction.analysis().seconds()).isEqualTo(run.nanos() / 1e9);
  }

  @Test
  void withNoChangeItRepeatsTheRunAndItsFaults() {
    RecordedRun run =
        traced(new TileLayout(TILING, 2, 2, 3), 2, "latency=3ms", "slow-rank=1:3@0-0.5");
    assertSameTime(predict(run, null, null), run);
  }

  @Test
  void itPredictsOtherThreadsRanksAndFaults() {
    RecordedRun run = traced(TileLayout.of(TILING, 1, false), 1, "slow-task=potrf:9");
    assertSameTime(
        predict(run, 3, 2, "latency=5ms"),
        traced(TileLayout.of(TILING, 2, false), 3, "latency=5ms"));
  }

  @Test
  void onOtherRanksTheLookaheadAndTheProcessColumnsStay() {
    RecordedRun run = traced(new TileLayout(TILING, 1, 2, 7), 1);

    assertSameTime(predict(run, null, 64), traced(new TileLayout(TILING, 32, 2, 7), 1));
    assertThatThrownBy(() -> predict(run, null, 3))
        .hasMessageContaining("must be a multiple of the 2 traced process columns");
  }

  private static RecordedRun tracedNested(int ranks) {
    try (Solver solver =
        Solver.builder()
            .factorization(FactorizationKind.NESTED)
            .ranks(ranks)
            .threads(1)
            .trace(true)
            .build()) {
      Cholesky factor =
          solver.factor(Matern.of(1, 0.1, 0.5).withNugget(0.1).over(Points.grid(1500, 2)));
      return ((Diagnosis) factor.analysis().orElseThrow()).run();
    }
  }

  @Test
  void aNestedTraceRunsItsOwnTasksOnAnyNumberOfRanks() {
    RecordedRun run = tracedNested(3);
    long sent = predict(run, null, null).bytesSent();
    long received =
        run.recordings().stream()
            .flatMap(rank -> rank.log().transfers().stream())
            .mapToLong(Log.Arrival::bytes)
            .sum();
    // The messages' headers come on top of the values.
    assertThat((double) sent / received).isBetween(1.0, 1.05);

    Replay.Prediction alone = predict(run, 1, 1);
    int tasks = run.recordings().stream().mapToInt(rank -> rank.log().tasks().size()).sum();
    assertThat(alone.bytesSent()).isZero();
    assertThat(alone.analysis().seconds())
        .isCloseTo(alone.workSeconds(), within(2e-9 * tasks * Overheads.TYPICAL.taskNanos()));
    assertThat(
            predict(run, 1, 1, "slow-task=eliminate:2", "slow-task=merge:2").analysis().seconds())
        .isCloseTo(2 * alone.workSeconds(), within(2e-9 * tasks * Overheads.TYPICAL.taskNanos()));
    assertThat(predict(run, 1, 100).bytesSent()).isGreaterThan(sent);
    assertThatThrownBy(() -> predict(run, 1, 1, "slow-task=potrf:2"))
        .hasMessageContaining("merge, eliminate");
  }

  @Test
  void aNestedTraceWhoseTreeIsDamagedIsRefused() {
    RecordedRun run = tracedNested(1);
    String tree = run.metadata().get(NestedGraph.TRACE_KEY);
    for (String damaged :
        List.of(
            "",
            "x",
            tree + ",",
            tree + " 99",
            tree + " 1",
            tree + " 0",
            tree.replaceFirst(";,1", ";,"))) {
      Map<String, String> metadata = new HashMap<>(run.metadata());
      metadata.put(NestedGraph.TRACE_KEY, damaged);
      assertThatIllegalArgumentException()
          .as(damaged)
          .isThrownBy(() -> Replay.of(new RecordedRun(run.recordings(), metadata)));
    }
  }

  @Test
  void aTraceOfAnotherGraphIsRefused() {
    RecordedRun run = traced(TileLayout.of(TILING, 1, false), 1);
    Map<String, String> metadata = new HashMap<>(run.metadata());
    metadata.put("n", "4000");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Replay.of(new RecordedRun(run.recordings(), metadata)))
        .withMessageStartingWith("it lacks the task ");
    metadata.remove("n");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Replay.of(new RecordedRun(run.recordings(), metadata)))
        .withMessage("it does not state its n");
  }
}
