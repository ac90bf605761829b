package dev.tilechol.solver.flat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.tilechol.dag.graph.GraphChecker;
import dev.tilechol.inputs.matrix.Tiling;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class GraphsTest {
  @Property(seed = "1", tries = 600)
  void bothEndsOfEveryEdgeAgree(
      @ForAll @IntRange(min = 1, max = 12) int tiles,
      @ForAll @IntRange(min = 1, max = 4) int rows,
      @ForAll @IntRange(min = 1, max = 4) int columns,
      @ForAll @IntRange(max = 13) int lookahead,
      @ForAll boolean coarseFirst) {
    var layout = new TileLayout(new Tiling(tiles, 1), rows, columns, lookahead, coarseFirst);
    assertThatNoException()
        .isThrownBy(() -> GraphChecker.check(new CholeskyGraph(layout), layout.ranks()));
    assertThatNoException()
        .isThrownBy(() -> GraphChecker.check(new KrigingGraph(layout, 3), layout.ranks()));
  }

  /** Their bodies update such values in place. */
  @Property(seed = "2", tries = 50)
  void unfinishedTilesStayOnTheirRank(
      @ForAll @IntRange(min = 1, max = 4) int rows,
      @ForAll @IntRange(min = 1, max = 4) int columns,
      @ForAll @IntRange(max = 4) int lookahead,
      @ForAll boolean coarseFirst) {
    var layout = new TileLayout(new Tiling(11, 1), rows, columns, lookahead, coarseFirst);
    var graph = new CholeskyGraph(layout);
    graph.tasks(
        task ->
            graph.outputs(
                task,
                (next, flow) -> {
                  if ((task instanceof CholeskyTask.Compress(int m, int k)
                          && !new ColumnGroups(layout).isCompressedElsewhere(m, k))
                      || flow.equals(TileFlows.UPDATED)) {
                    assertThat(graph.owner(next)).isEqualTo(graph.owner(task));
                  }
                }));
  }

  @Example
  void allRanksCompressACoarseColumn() {
    var graph = new CholeskyGraph(new TileLayout(new Tiling(11, 1), 2, 3, 1, true));
    int[] tiles = new int[6];
    for (int m = 1; m <= 10; m++) {
      tiles[graph.owner(new CholeskyTask.Compress(m, 0))]++;
    }
    assertThat(tiles).containsExactly(1, 2, 2, 1, 2, 2);
  }

  @Property(seed = "3", tries = 50)
  void diagonalTilesGoRoundAllRanks(
      @ForAll @IntRange(min = 1, max = 6) int rows,
      @ForAll @IntRange(min = 1, max = 6) int columns) {
    var layout = new TileLayout(new Tiling(100, 1), rows, columns, 1);
    assertThat(IntStream.range(0, layout.ranks()).map(k -> layout.owner(k, k)))
        .doesNotHaveDuplicates();
  }
}
