package dev.tilechol.solver.flat.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.dag.graph.GraphChecker;
import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.dag.virtual.Machine;
import dev.tilechol.dag.virtual.Overheads;
import dev.tilechol.dag.virtual.VirtualRun;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.solver.flat.TileLayout;
import java.util.Arrays;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SweepGraphTest {
  @Property(seed = "1", tries = 100)
  void edgesAgreeAtBothEndsAndFormNoCycle(
      @ForAll Sweep sweep,
      @ForAll @IntRange(min = 1, max = 40) int tiles,
      @ForAll @IntRange(min = 1, max = 4) int processRows,
      @ForAll @IntRange(min = 1, max = 3) int processColumns) {
    var layout = new TileLayout(new Tiling(tiles, 1), processRows, processColumns, 1);

    assertThatCode(() -> GraphChecker.check(new SweepGraph(layout, sweep), layout.ranks()))
        .doesNotThrowAnyException();
  }

  @Example
  void aRowHasLogarithmicallyManyTasksAndFewArePending() {
    int tiles = 1024;
    var graph = new SweepGraph(new TileLayout(new Tiling(tiles, 1), 1, 1, 1), Sweep.FORWARD);
    var machine = new Machine(1, RuntimeOptions.of(2), Link.IDEAL, Overheads.NONE);

    RunTotals totals =
        new VirtualRun<>(graph, machine, (_, _, _) -> 1)
            .run(_ -> new TaskCost(1000, 0, 1, 0, 0, 0, Map.of()), RecorderOptions.PLAIN)
            .getFirst();

    // A row has up to ten runs, and two other tasks. Those of half the rows can be pending at once.
    assertThat(totals.tasks()).isLessThanOrEqualTo(12L * tiles);
    var counts = totals.recording().series();
    double mostPending =
        Arrays.stream(counts.windows(Counter.TASKS_KNOWN.index())).max().orElseThrow()
            / (double) counts.windowNanos();
    assertThat(mostPending).isBetween(1.0, 6.0 * tiles);
  }
}
