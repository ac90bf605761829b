package dev.tilechol.lab.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.dag.virtual.Machine;
import dev.tilechol.dag.virtual.Overheads;
import dev.tilechol.dag.virtual.VirtualRun;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.instrumentation.recording.JvmMeter;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.solver.flat.CholeskyGraph;
import dev.tilechol.solver.flat.CholeskyTask;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.profile.Switches;
import dev.tilechol.tlr.compress.BlockSource;
import java.util.Collections;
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
        new VirtualRun<>(
                new CholeskyGraph(layout), machine, new TilePieces(layout, costs, _ -> false))
            .run(costs, new RecorderOptions(true, Integer.MAX_VALUE, JvmMeter.NONE, null));
    return new RecordedRun(
        ranks.stream().map(RunTotals::recording).toList(),
        withHeadStart(
            layout,
            Map.of(
                "n", String.valueOf(layout.tiling().n()),
                "tile_size", String.valueOf(layout.tiling().tileSize()),
                "process_rows", String.valueOf(layout.processRows()),
                "process_columns", String.valueOf(layout.processColumns()),
                "lookahead", String.valueOf(layout.lookahead()),
                "coarse_first", String.valueOf(layout.coarseFirst()),
                "pipelined", String.valueOf(layout.pipelined()),
                "multicast", "AUTO",
                "methods", Switches.DEFAULT.text(),
                "perturb", String.join(",", faults))));
  }

  /** Versions without a head start do not name it. */
  private static Map<String, String> withHeadStart(
      TileLayout layout, Map<String, String> metadata) {
    Map<String, String> all = new HashMap<>(metadata);
    if (layout.headStart()) {
      all.put("head_start", "true");
    }
    return all;
  }

  private static Replay.Prediction predict(
      RecordedRun run, Integer threads, Integer ranks, String... faults) {
    return new Replay(run)
        .predict(
            new Changes(
                threads, ranks, null, null, null, List.of(faults), Map.of(), CostModel.DEFAULT));
  }

  private static Replay.Prediction predict(RecordedRun run, int rows, int columns, int lookahead) {
    var grid = new Changes.Sides(rows, columns);
    return new Replay(run)
        .predict(
            new Changes(null, null, grid, lookahead, null, List.of(), Map.of(), CostModel.DEFAULT));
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
  void aLookaheadThatWasChosenStaysAndADefaultOneFollowsTheRanks() {
    TileLayout usual = TileLayout.of(TILING, 64, false);
    Replay.Prediction byDefault = predict(traced(TileLayout.of(TILING, 1, false), 1), null, 64);
    assertThat(byDefault.lookahead()).isEqualTo(usual.lookahead());
    assertThat(byDefault.processGrid().columns()).isEqualTo(usual.processColumns());
    assertThat(predict(traced(new TileLayout(TILING, 1, 1, 7), 1), null, 64).lookahead())
        .isEqualTo(7);
  }

  @Test
  void partialSumsThatTheTraceLacksAddWorkAndThoseThatGoAwayTakeItBack() {
    RecordedRun whole = traced(new TileLayout(TILING, 1, 1, 1), 1);
    RecordedRun cut = traced(new TileLayout(TILING, 1, 3, 1), 1);
    double wholeWork = predict(whole, 1, 1, 1).workSeconds();
    double cutWork = predict(cut, 1, 3, 1).workSeconds();
    // Each tile gets up to two more compressions, and none of its products twice.
    assertThat(predict(whole, 1, 3, 1).workSeconds() / wholeWork).isBetween(1.05, 3.0);
    assertThat(cutWork / predict(cut, 1, 1, 1).workSeconds()).isBetween(1.05, 3.0);
    // With lookahead 0 the same products move between tasks, and no compression is added.
    assertThat(predict(whole, 1, 1, 0).workSeconds()).isCloseTo(wholeWork, withinPercentage(0.1));
  }

  @Test
  void aTraceIsPipelinedOrNotAsItWasMade() {
    var layout = new TileLayout(new Tiling(20 * 256, 256), 2, 2, 12, true);
    RecordedRun pipelined = traced(layout, 2);
    RecordedRun plain = traced(layout.withoutPipelining(), 2);
    RecordedRun older = traced(new TileLayout(layout.tiling(), 2, 2, 12, true, true, false), 2);

    assertThat(pipelined.nanos()).isNotIn(plain.nanos(), older.nanos());
    assertSameTime(predict(older, null, null), older);
    assertSameTime(predict(pipelined, null, null), pipelined);
    assertSameTime(predict(plain, null, null), plain);
  }

  @Test
  void theDefaultLookaheadOfAVersionWithoutPipeliningFollowsTheRanksToo() {
    RecordedRun run = traced(new TileLayout(new Tiling(20 * 256, 256), 8, 1, 8, true), 1);
    Map<String, String> metadata = new HashMap<>(run.metadata());
    metadata.remove("pipelined");
    var old = new RecordedRun(run.recordings(), metadata);

    assertThat(predict(old, null, null).lookahead()).isEqualTo(8);
    assertThat(predict(old, null, 16).lookahead()).isEqualTo(14);
    assertThat(predict(run, null, 16).lookahead()).isEqualTo(8);
  }

  @Test
  void soDoesThatOfAVersionWithoutAHeadStart() {
    var tiling = new Tiling(20 * 256, 256);
    RecordedRun old = traced(new TileLayout(tiling, 8, 1, 12, true, true, false), 1);

    assertThat(predict(old, null, 4).lookahead()).isEqualTo(8);
    assertThat(predict(traced(new TileLayout(tiling, 8, 1, 12, true), 1), null, 4).lookahead())
        .isEqualTo(12);
  }

  @Test
  void pipeliningDividesATilesWorkAndItsEndJoinsItAgain() {
    var pipelined = new TileLayout(new Tiling(48 * 256, 256), 1, 1, 12, true);
    TileLayout plain = pipelined.withoutPipelining();
    var early = new CholeskyTask.Accumulate(45, 30, 0);
    var last = new CholeskyTask.Compress(45, 30);
    long each = cost(last).workNanos();
    var added = new Prices(new TracedCosts(traced(plain, 1), plain), plain, pipelined);
    var removed = new Prices(new TracedCosts(traced(pipelined, 1), pipelined), pipelined, plain);

    // Each product moves to one of the two tasks. Twelve of the thirty are late.
    assertThat(added.of(last).workNanos()).isBetween(each / 5, each / 2);
    assertThat(added.of(early).workNanos() + added.of(last).workNanos())
        .isCloseTo(each, withinPercentage(15));
    assertThat(removed.of(last).workNanos()).isCloseTo(2 * each, withinPercentage(15));
  }

  @Test
  void tilesAreSentPackedOnlyWhereTheSimulatedRunPipelines() {
    var pipelined = new TileLayout(new Tiling(20 * 256, 256), 1, 1, 12, true);
    TileLayout plain = pipelined.withoutPipelining();
    var solve = new CholeskyTask.Trsm(15, 3);
    RecordedRun run = traced(pipelined, 1);
    Map<String, String> metadata = new HashMap<>(run.metadata());
    metadata.put("packed", "true");
    var packed = new RecordedRun(run.recordings(), metadata);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Replay(packed))
        .withMessage("it does not state a rank for each tile");
    metadata.put("tile_ranks", String.join(",", Collections.nCopies(20 * 21 / 2, "60")));
    var costs = new TracedCosts(new RecordedRun(run.recordings(), metadata), pipelined);
    var added = new Prices(new TracedCosts(traced(plain, 1), plain), plain, pipelined);

    assertThat(new Prices(costs, pipelined, pipelined).of(solve).outputBytes())
        .containsEntry("tile", TILE_BYTES);
    assertThat(new Prices(costs, pipelined, plain).of(solve).outputBytes())
        .containsEntry("tile", 3 * TILE_BYTES);
    assertThat(added.of(solve).outputBytes().get("tile")).isBetween(TILE_BYTES / 4, TILE_BYTES / 2);
  }

  @Test
  void halvedDiagonalTilesAreRepricedAsWholeOnManyRanks() {
    var tiling = new Tiling(12 * 1024, 1024);
    // Only Potrf does arithmetic, as much as a whole tile's, at one flop a nanosecond.
    long flops = 1024L * 1024 * 1024 / 3;
    RecordedRun run =
        traced(
            TileLayout.of(tiling, 1, false),
            task ->
                task instanceof CholeskyTask.Potrf
                    ? new TaskCost(flops, 0, 1, 0, 0, flops, Map.of())
                    : TaskCost.serial(0, Map.of()),
            1);
    double potrfs = 12 * flops / 1e9;
    double forming = 12 * BlockSource.ENTRY_FLOPS * 1024 * 1024 / 2 / 1e9;
    assertThat(predict(run, 4, 1, 1).workSeconds()).isCloseTo(potrfs, withinPercentage(0.01));
    assertThat(predict(run, 8, 1, 1).workSeconds())
        .isCloseTo(potrfs + forming, withinPercentage(0.01));
  }

  @Test
  void aTraceOfAnotherGraphIsRefused() {
    RecordedRun run = traced(TileLayout.of(TILING, 1, false), 1);
    Map<String, String> metadata = new HashMap<>(run.metadata());
    metadata.put("n", "4000");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Replay(new RecordedRun(run.recordings(), metadata)))
        .withMessageStartingWith("it lacks the task ");
    metadata.remove("n");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Replay(new RecordedRun(run.recordings(), metadata)))
        .withMessage("it does not state its n");
  }
}
