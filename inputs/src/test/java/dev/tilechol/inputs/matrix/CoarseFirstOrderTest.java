package dev.tilechol.inputs.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class CoarseFirstOrderTest {
  private static final int SIDE = 128;
  private static final int TILE = 256;

  private static double[][] grid() {
    double[][] axes = new double[2][SIDE * SIDE];
    Arrays.setAll(axes[0], i -> Math.floorDiv(i, SIDE));
    Arrays.setAll(axes[1], i -> i % SIDE);
    return axes;
  }

  @Property(seed = "1", tries = 200)
  void everyRowComesOnceEvenIfPlacesRepeat(
      @ForAll @IntRange(min = 1, max = 40) int tileSize,
      @ForAll @IntRange(min = 1, max = 900) int more,
      @ForAll @IntRange(min = 1, max = 50) int places) {
    int n = tileSize + more;
    var random = new Random(n);
    double[][] axes = new double[2][];
    Arrays.setAll(axes, _ -> random.ints(n, 0, places).asDoubleStream().toArray());

    int[] order = CoarseFirstOrder.of(axes, tileSize);

    assertThat(Arrays.stream(order).sorted().toArray()).isEqualTo(IntStream.range(0, n).toArray());
  }

  @Example
  void theFirstTileHasOnePointInEachCell() {
    int[] order = CoarseFirstOrder.of(grid(), TILE);

    assertThat(Arrays.stream(order, 0, TILE).map(row -> row / SIDE / 8 * SIDE + row % SIDE / 8))
        .doesNotHaveDuplicates();
  }

  @Example
  void tilesAreCompactAndSeldomTouchTheNext() {
    double[][] axes = grid();
    var cloud = new TiledPoints(axes, _ -> 1, TILE, CoarseFirstOrder.of(axes, TILE));
    int tiles = cloud.tiling().count();

    // A square tile has sides of 16.
    assertThat(IntStream.range(1, tiles).mapToObj(k -> cloud.tile(k).diameter()))
        .allMatch(diameter -> diameter < 32);
    assertThat(IntStream.range(2, tiles).filter(k -> cloud.tile(k).gap(cloud.tile(k - 1)) < 8))
        .hasSizeLessThan(tiles / 10);
  }

  /** Checkpoints hold a fingerprint of this order, and would not resume under another. */
  @Example
  void theOrderNeverChanges() {
    var random = new Random(1);
    double[][] axes = {random.doubles(5000).toArray(), random.doubles(5000).toArray()};

    assertThat(Arrays.hashCode(CoarseFirstOrder.of(axes, 70))).isEqualTo(914_761_721);
    assertThat(Arrays.hashCode(CoarseFirstOrder.of(grid(), TILE))).isEqualTo(2_109_001_099);
  }
}
