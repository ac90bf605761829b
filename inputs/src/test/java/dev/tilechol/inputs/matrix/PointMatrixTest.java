package dev.tilechol.inputs.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.tlr.compress.BadPivotException;
import dev.tilechol.tlr.compress.BlockSource;
import dev.tilechol.tlr.compress.DiagonalSum;
import dev.tilechol.tlr.compress.TileSum;
import dev.tilechol.tlr.compress.ToleranceSplit;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import dev.tilechol.tlr.tile.TileBytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PointMatrixTest {
  private static final double TOLERANCE = 1e-8;
  private static final List<Correlation> CORRELATIONS =
      List.of(
          RadialCorrelation.exponential(),
          RadialCorrelation.gaussian(),
          RadialCorrelation.wendland(),
          RadialCorrelation.matern(1.5, x -> (1 + x) * Math.exp(-x)),
          RadialCorrelation.custom(x -> Math.cos(x) * Math.exp(-x)));

  private final Workspace work = new Workspace();

  enum Spread {
    EVEN,
    CLUMPS,
    OUTLIERS,
    TRACKS
  }

  private static double[][] points(
      Spread spread, int n, int dimensions, double width, Random random) {
    double[][] axes = new double[dimensions][n];
    for (double[] axis : axes) {
      double[] centres = random.doubles(12).toArray();
      Arrays.setAll(
          axis,
          i ->
              width
                  * switch (spread) {
                    case EVEN -> random.nextDouble();
                    case CLUMPS -> centres[i % 12] + 0.01 * random.nextGaussian();
                    case OUTLIERS ->
                        i % 40 == 0
                            ? random.nextDouble()
                            : centres[i % 3] + 0.003 * random.nextGaussian();
                    case TRACKS -> centres[i % 6] + (centres[6 + i % 6] - centres[i % 6]) * i / n;
                  });
    }
    return axes;
  }

  private static PointMatrix matrix(double[][] axes, Correlation correlation, int tileSize) {
    double[] noise = new double[axes[0].length];
    Arrays.setAll(noise, i -> 0.01 + 0.1 * (i % 3));
    return new PointMatrix(new PointCovariance(axes, correlation, 2, noise), tileSize);
  }

  @Property(seed = "1", tries = 40)
  void holdsTheScaledEntriesInSomeOrder(
      @ForAll @IntRange(min = 1, max = 90) int n,
      @ForAll @IntRange(min = 1, max = 100) int tileSize) {
    double[][] axes = points(Spread.EVEN, n, 2, 3, new Random(n));
    PointMatrix a = matrix(axes, RadialCorrelation.exponential(), tileSize);
    assertThat(IntStream.range(0, n).map(a::inputRow).sorted())
        .containsExactlyElementsOf(IntStream.range(0, n).boxed().toList());
    int last = a.tiling().count() - 1;
    Matrix tile = formed(a.block(last, 0));
    for (int i = 0; i < tile.rows(); i++) {
      for (int j = 0; j < tile.columns(); j++) {
        int position = a.tiling().start(last) + i;
        int p = a.inputRow(position);
        int q = a.inputRow(j);
        double entry =
            2 * Math.exp(-Math.hypot(axes[0][p] - axes[0][q], axes[1][p] - axes[1][q]))
                + (p == q ? 0.01 + 0.1 * (p % 3) : 0);
        assertThat(tile.get(i, j) * a.scale(position) * a.scale(j)).isCloseTo(entry, within(4e-15));
      }
    }
  }

  /** Bounds, landmarks and quadrants may spare entries, but must never miss one that matters. */
  @Property(seed = "2", tries = 150)
  void whatIsNotFormedLosesNoAccuracy(
      @ForAll Spread spread,
      @ForAll @IntRange(max = 4) int kernel,
      @ForAll @IntRange(min = 1, max = 3) int dimensions,
      @ForAll @IntRange(max = 9) int octaves,
      @ForAll long seed) {
    var random = new Random(seed);
    PointMatrix a =
        matrix(
            points(spread, 3000, dimensions, 1 << octaves, random), CORRELATIONS.get(kernel), 400);
    int m = random.nextInt(1, 8);
    BlockSource block = a.block(m, random.nextInt(m));
    Matrix error = formed(block);
    assertThat(Math.sqrt(error.squaredNorm())).isLessThanOrEqualTo(block.normBound());
    compress(block).multiplyAdd(-1, identity(block.columns()), error, work);
    assertThat(Math.sqrt(error.squaredNorm())).isLessThanOrEqualTo(1.5 * TOLERANCE);
  }

  @Example
  void onlySeparatedTilesOfASmoothKernelAreCalledSmooth() {
    double[][] axes = points(Spread.EVEN, 4096, 2, 5, new Random(1));
    PointMatrix a = matrix(axes, RadialCorrelation.exponential(), 256);
    assertThat(a.block(15, 0).landmarks()).isPresent();
    assertThat(a.block(1, 0).landmarks()).isEmpty();
    assertThat(matrix(axes, RadialCorrelation.wendland(), 256).block(15, 0).landmarks()).isEmpty();
    assertThat(matrix(axes, CORRELATIONS.getLast(), 256).block(15, 0).normBound()).isInfinite();
  }

  @Property(seed = "3", tries = 8)
  void aHalvedDiagonalTileIsAFactorWithinTheTolerance(
      @ForAll @IntRange(min = 768, max = 1100) int size,
      @ForAll @IntRange(max = 3) int kernel,
      @ForAll @IntRange(min = 1, max = 3) int dimensions)
      throws BadPivotException {
    PointMatrix a =
        matrix(
            points(Spread.EVEN, size + 40, dimensions, 2, new Random(size)),
            CORRELATIONS.get(kernel),
            size);
    var corner = new DiagonalSum(a.block(1, 1), 0, TOLERANCE, false).factor(0, work);
    Tile beside = compress(a.block(0, 1)).solved(corner, work);
    var sum = new DiagonalSum(a.block(0, 0), 1, TOLERANCE, true);
    sum.subtract(List.of(beside), work);
    Diagonal made = sum.factor(0, work);
    ByteBuffer bytes = ByteBuffer.allocate((int) TileBytes.size(made));
    TileBytes.write(made, bytes);
    Diagonal l = TileBytes.readDiagonal(bytes.flip());
    assertThat(l).isInstanceOf(Diagonal.Halved.class);

    Matrix upper = Matrix.zeros(size, size);
    l.transposedMultiplyAdd(identity(size), upper, work);
    Matrix error = formed(a.block(0, 0));
    Matrix besideTransposed = Matrix.zeros(40, size);
    beside.transposedMultiplyAdd(1, identity(size), besideTransposed, work);
    beside.multiplyAdd(-1, besideTransposed, error, work);
    error.scale(-1);
    l.multiplyAdd(upper, error, work);
    assertThat(Math.sqrt(error.squaredNorm()))
        .isLessThanOrEqualTo(TOLERANCE)
        .isLessThan(3 * l.dropped() + ToleranceSplit.SQUARES * TOLERANCE);

    Matrix lower = Matrix.zeros(size, size).assignTransposed(upper);
    Matrix right = upper.copy();
    l.solve(lower, work);
    l.solveTransposed(upper, work);
    l.solveRight(right, work);
    for (Matrix unit : List.of(lower, upper, right)) {
      unit.add(-1, identity(size));
      assertThat(Math.sqrt(unit.squaredNorm())).isLessThan(1e-11);
    }
  }

  private Tile compress(BlockSource block) {
    work.reset(null);
    var sum = new TileSum(block.rows(), block.columns(), TOLERANCE, work);
    sum.add(block);
    return sum.compress(0).tile();
  }

  private static Matrix formed(BlockSource block) {
    Matrix values = Matrix.zeros(block.rows(), block.columns());
    block.fill(0, 0, values);
    return values;
  }

  private static Matrix identity(int n) {
    Matrix identity = Matrix.zeros(n, n);
    for (int i = 0; i < n; i++) {
      identity.set(i, i, 1);
    }
    return identity;
  }
}
