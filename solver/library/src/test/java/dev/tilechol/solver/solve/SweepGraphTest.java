package dev.tilechol.solver.solve;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tilechol.dag.graph.GraphChecker;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.TileLayout;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SweepGraphTest {
  @Property(seed = "1", tries = 100)
  void edgesAgreeAtBothEndsAndFormNoCycle(
      @ForAll Sweep sweep,
      @ForAll @IntRange(min = 1, max = 9) int tiles,
      @ForAll @IntRange(min = 1, max = 4) int processRows,
      @ForAll @IntRange(min = 1, max = 3) int processColumns) {
    var layout = new TileLayout(new Tiling(tiles, 1), processRows, processColumns, 1);

    assertThatCode(() -> GraphChecker.check(new SweepGraph(layout, sweep), layout.ranks()))
        .doesNotThrowAnyException();
  }
}
