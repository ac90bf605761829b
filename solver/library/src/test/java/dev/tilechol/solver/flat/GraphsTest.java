package dev.tilechol.solver.flat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.tilechol.dag.graph.GraphChecker;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.CholeskyTask.Accumulate;
import dev.tilechol.solver.flat.CholeskyTask.Compress;
import dev.tilechol.solver.flat.CholeskyTask.Potrf;
import dev.tilechol.solver.flat.CholeskyTask.Share;
import dev.tilechol.solver.flat.CholeskyTask.Syrk;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Tile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

  /**
   * The checker only sets the graph against itself. This sets it against the algorithm: what a task
   * reads, from an edge or from its store, must come before it.
   */
  @Property(seed = "2", tries = 300)
  void everyProductIsTakenOnceAfterItsFactorsAndWhereOneOfThemLies(
      @ForAll @IntRange(min = 1, max = 3) int rows,
      @ForAll @IntRange(min = 1, max = 4) int columns,
      @ForAll @IntRange(max = 5) int lookahead,
      @ForAll boolean coarseFirst) {
    var layout = new TileLayout(new Tiling(11, 1), rows, columns, lookahead, coarseFirst);
    var graph = new CholeskyGraph(layout);
    var groups = new ColumnGroups(layout);
    for (int k = 0; k < 11; k++) {
      for (int m = k; m < 11; m++) {
        Set<CholeskyTask> beforeTile = ancestors(graph, m == k ? new Potrf(k) : new Trsm(m, k));
        List<Integer> taken = new ArrayList<>();
        for (int g = 0; g < groups.count(k); g++) {
          CholeskyTask reader =
              m == k
                  ? new Share(k, g)
                  : groups.isSummedApart(m, k, g) ? new Accumulate(m, k, g) : new Compress(m, k);
          assertThat(beforeTile).contains(reader);
          assertThat(producers(graph, m == k ? new Syrk(k, groups.firstLate(k) - 1) : reader))
              .contains(new Share(k, g));
          Set<CholeskyTask> before = ancestors(graph, reader);
          for (int j : groups.columns(k, g).toArray()) {
            // The coarse tile is copied along with the first tile of each other process column.
            int held = j == 0 && coarseFirst ? g : j;
            assertThat(before).contains(new Trsm(m, j), new Trsm(k, j), new Trsm(m, held));
            assertThat(graph.owner(reader)).isEqualTo(layout.owner(m, held));
            taken.add(j);
          }
        }
        for (int j = groups.firstLate(k); j < k; j++) {
          CholeskyTask reader = m == k ? new Syrk(m, j) : new Compress(m, k);
          assertThat(beforeTile).contains(reader);
          assertThat(producers(graph, reader)).contains(new Trsm(m, j), new Trsm(k, j));
          taken.add(j);
        }
        assertThat(taken)
            .containsExactlyInAnyOrderElementsOf(IntStream.range(0, k).boxed().toList());
      }
    }
  }

  private static List<CholeskyTask> producers(CholeskyGraph graph, CholeskyTask task) {
    List<CholeskyTask> found = new ArrayList<>();
    graph.inputs(task, (producer, _) -> found.add(producer));
    return found;
  }

  private static Set<CholeskyTask> ancestors(CholeskyGraph graph, CholeskyTask task) {
    Set<CholeskyTask> found = new HashSet<>();
    var open = new ArrayDeque<>(List.of(task));
    while (!open.isEmpty()) {
      producers(graph, open.pop()).stream().filter(found::add).forEach(open::push);
    }
    return found;
  }

  /** They cannot be sent. */
  @Example
  void unfinishedDiagonalTilesStayOnTheirProcess() {
    var graph = new CholeskyGraph(new TileLayout(new Tiling(11, 1), 2, 3, 2));
    List<Integer> owners = new ArrayList<>();
    for (CholeskyTask task :
        List.of(new Syrk(9, 6), new Syrk(9, 7), new Syrk(9, 8), new Potrf(9))) {
      owners.add(graph.owner(task));
    }
    // Process row 9 mod 2, and process column (9 / 2) mod 3.
    assertThat(owners).containsOnly(4);
  }

  @Example
  void aRowIsSentWithoutItsZeroTiles() {
    var store = new TileStore(new TileLayout(new Tiling(4, 1), 1, 1, 0), 0);
    Tile dense = new Tile.Dense(Matrix.zeros(1, 1));
    for (int k = 0; k < 3; k++) {
      store.put(3, k, new Approximation(k == 1 ? dense : new Tile.Zero(1, 1), 0));
    }
    assertThat(store.nonZero(3, IntStream.range(0, 3))).containsExactly(new RowTile(1, dense));
  }

  @Example
  void allRanksCompressACoarseColumn() {
    var graph = new CholeskyGraph(new TileLayout(new Tiling(11, 1), 2, 3, 1, true));
    int[] tiles = new int[6];
    for (int m = 1; m <= 10; m++) {
      tiles[graph.owner(new Compress(m, 0))]++;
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
