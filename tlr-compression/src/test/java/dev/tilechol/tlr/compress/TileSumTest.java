package dev.tilechol.tlr.compress;

import static dev.tilechol.tlr.Oracle.decaying;
import static dev.tilechol.tlr.Oracle.distance;
import static dev.tilechol.tlr.Oracle.ejml;
import static dev.tilechol.tlr.Oracle.matrix;
import static dev.tilechol.tlr.Oracle.random;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;

class TileSumTest {
  private final Workspace work = new Workspace();

  /** A stored block that counts the entries asked of it. */
  private record Stored(SimpleMatrix values, Optional<Landmarks> landmarks, AtomicLong asked)
      implements BlockSource {
    Stored(SimpleMatrix values) {
      this(values, Optional.empty(), new AtomicLong());
    }

    @Override
    public int rows() {
      return values.getNumRows();
    }

    @Override
    public int columns() {
      return values.getNumCols();
    }

    @Override
    public void fill(int row, int column, Matrix into) {
      asked.addAndGet((long) into.rows() * into.columns());
      into.assign(
          matrix(values.extractMatrix(row, row + into.rows(), column, column + into.columns())));
    }

    @Override
    public BlockSource transposed() {
      return new Stored(values.transpose(), Optional.empty(), asked);
    }
  }

  @Property(seed = "1", tries = 60)
  void meetsTheToleranceWithNearlyTheLeastRank(
      @ForAll @IntRange(min = 130, max = 200) int rows,
      @ForAll @IntRange(min = 2, max = 12) int digits,
      @ForAll @IntRange(min = 1, max = 5) int tenths) {
    double tolerance = Math.pow(10, -digits);
    double ratio = tenths / 10.0;
    SimpleMatrix a = ejml(decaying(rows, 150, 60, 1, ratio, new Random(rows)));
    Approximation result = compress(new Stored(a), tolerance);
    double error = distance(ejml(result.tile()), a);
    assertThat(error).isLessThanOrEqualTo(1.5 * tolerance);
    assertThat(result.dropped()).isLessThanOrEqualTo(tolerance);
    int least = (int) Math.ceil(Math.log(tolerance) / Math.log(ratio));
    assertThat(((Tile.LowRank) result.tile()).tileRank()).isBetween(least - 1, least + 3);
  }

  @Property(seed = "2", tries = 60)
  void sumsProductsOfEveryPairOfFormats(
      @ForAll @IntRange(min = 1, max = 90) int rows,
      @ForAll @IntRange(min = 1, max = 90) int columns,
      @ForAll @IntRange(min = 3, max = 12) int digits,
      @ForAll long seed) {
    var random = new Random(seed);
    double tolerance = digits == 12 ? 0 : Math.pow(10, -digits);
    var sum = new TileSum(rows, columns, tolerance, work);
    Tile partial = anyTile(rows, columns, random);
    sum.add(new Approximation(partial, 0));
    SimpleMatrix expected = ejml(partial);
    for (int term = random.nextInt(12); term > 0; term--) {
      Tile a = anyTile(rows, 50, random);
      Tile b = anyTile(columns, 50, random);
      sum.subtract(a, b);
      expected = expected.minus(ejml(a).mult(ejml(b).transpose()));
    }
    Tile result = sum.compress(seed).tile();
    assertThat(distance(ejml(result), expected)).isLessThanOrEqualTo(1.5 * tolerance + 1e-13);
    assertThat(tolerance > 0 || result instanceof Tile.Dense).isTrue();
  }

  @Property(seed = "3", tries = 30)
  void leavesOutOfADiagonalTileOnlyWhatIsAllowed(
      @ForAll @IntRange(min = 1, max = 140) int size, @ForAll long seed) throws BadPivotException {
    var random = new Random(seed);
    List<Tile> row = new ArrayList<>();
    SimpleMatrix a = SimpleMatrix.identity(size).scale(50);
    SimpleMatrix expected = a;

    for (int j = 0; j < 40; j++) {
      row.add(anyTile(size, 50, random));
      expected = expected.minus(ejml(row.getLast()).mult(ejml(row.getLast()).transpose()));
    }
    var sum = new DiagonalSum(new Stored(a), row.size(), 1e-8, false);
    sum.subtract(row, work);
    SimpleMatrix l = ejml(((Diagonal.Whole) sum.factor(0, work)).l());
    assertThat(distance(l.mult(l.transpose()), expected))
        .isLessThanOrEqualTo(ToleranceSplit.SQUARES * 1e-8);
  }

  @Property(seed = "5", tries = 100)
  void aNarrowSumNeedsNoSamplesEvenIfItsTermsRepeatOrCancel(
      @ForAll @IntRange(min = 1, max = 3) int tileRank,
      @ForAll @IntRange(max = 9) int digits,
      @ForAll long seed) {
    var random = new Random(seed);
    Tile.LowRank large = decaying(90, 70, tileRank, 1, 1e-3, random);
    Tile.LowRank small = decaying(90, 70, tileRank, Math.pow(10, -digits), 0.1, random);
    List<SimpleMatrix> results = new ArrayList<>();
    for (long samples : List.of(1L, 2L)) {
      var sum = new TileSum(90, 70, 1e-8, work);
      for (Tile term : List.of(large, small, small)) {
        sum.add(new Approximation(term, 0));
      }
      sum.subtract(large.u(), large.v());
      Approximation result = sum.compress(samples);
      results.add(ejml(result.tile()));

      assertThat(distance(ejml(result.tile()), ejml(small).scale(2)))
          .isCloseTo(result.dropped(), within(1e-14));
      assertThat(result.dropped()).isLessThanOrEqualTo(1e-8);
      assertThat(result.tile().rankBound()).isLessThanOrEqualTo(tileRank);
    }
    assertThat(distance(results.getFirst(), results.getLast())).isZero();
  }

  @Property(seed = "6", tries = 10)
  void aNarrowSumKeepsAnEntryThatIsNotANumber(@ForAll boolean inU) {
    Tile.LowRank term = decaying(90, 70, 2, 1, 0.1, new Random(1));
    (inU ? term.u() : term.v()).set(3, 1, Double.NaN);
    var sum = new TileSum(90, 70, 1e-8, work);
    sum.subtract(term.u(), term.v());

    assertThat(ejml(sum.compress(1).tile()).get(3, 3)).isNaN();
  }

  @Property(seed = "7", tries = 40)
  void aPartialSumOfManyProductsMeetsItsTolerance(
      @ForAll @IntRange(min = 1, max = 60) int terms, @ForAll long seed) {
    var random = new Random(seed);
    var sum = new TileSum(200, 180, 1e-8, work);
    var expected = new SimpleMatrix(200, 180);
    for (int term = 0; term < terms; term++) {
      Tile a = decaying(200, 50, 6, Math.pow(10, -2 - 3 * random.nextDouble()), 0.3, random);
      Tile b = decaying(180, 50, 6, Math.pow(10, -2 - 3 * random.nextDouble()), 0.3, random);
      sum.subtract(a, b);
      expected = expected.minus(ejml(a).mult(ejml(b).transpose()));
    }
    Approximation result = sum.compressPartial(seed);

    assertThat(distance(ejml(result.tile()), expected)).isLessThanOrEqualTo(1e-8);
    assertThat(result.dropped()).isLessThanOrEqualTo(1e-8);
  }

  /** The last blocks of samples are short, and by chance some show no fall in the error. */
  @Example
  void aRangeThatIsNearlyFoundIsNotGivenUp() {
    var random = new Random(1);
    Tile steep = decaying(300, 300, 70, 1, 0.75, random);
    Tile flat = decaying(300, 300, 40, 5e-9, 1, random);
    for (int seed = 0; seed < 100; seed++) {
      var sum = new TileSum(300, 300, 1e-8, work);
      long mark = work.mark();
      sum.add(new Approximation(steep, 0));
      sum.add(new Approximation(flat, 0));
      assertThat(sum.compress(seed).tile()).isInstanceOf(Tile.LowRank.class);
      work.release(mark);
    }
  }

  /** Far from the target too, one block in a thousand shows no fall. These seeds draw such ones. */
  @Example
  void aRangeIsNotGivenUpForOneUnluckyBlock() {
    Matrix u = Matrix.zeros(320, 128);
    Matrix v = Matrix.zeros(320, 128);
    for (int j = 0; j < 128; j++) {
      u.set(j, j, 1);
      v.set(j, j, StrictMath.exp(-1.9 * Math.sqrt(j)));
    }
    for (long seed : List.of(285L, 798L)) {
      var sum = new TileSum(320, 320, 7e-9, work);
      sum.add(new Approximation(new Tile.LowRank(u, v), 0));
      assertThat(sum.compress(seed).tile()).isInstanceOf(Tile.LowRank.class);
    }
  }

  @Example
  void findsASingleEntry() {
    var a = new SimpleMatrix(100, 100);
    a.set(71, 13, 1e-7);
    Tile tile = compress(new Stored(a), 1e-8).tile();
    assertThat(((Tile.LowRank) tile).tileRank()).isOne();
    assertThat(distance(ejml(tile), a)).isLessThan(1e-20);
  }

  @Example
  void aNegligibleBlockIsZeroAndARandomOneStaysDense() {
    SimpleMatrix a = ejml(random(300, 300, new Random(1)));
    assertThat(compress(new Stored(a.scale(1e-12)), 1e-8).tile())
        .isEqualTo(new Tile.Zero(300, 300));
    Tile tile = compress(new Stored(a), 1e-8).tile();
    assertThat(tile).isInstanceOf(Tile.Dense.class);
    assertThat(distance(ejml(tile), a)).isZero();
  }

  @Example
  void aToleranceBelowRoundingStillCompressesAndReportsTheTrueLoss() {
    SimpleMatrix a = ejml(decaying(200, 200, 10, 1000, 0.5, new Random(1)));
    Approximation result = compress(new Stored(a), 1e-16);
    assertThat(((Tile.LowRank) result.tile()).tileRank()).isBetween(10, 14);
    assertThat(distance(ejml(result.tile()), a)).isLessThan(5 * result.dropped()).isLessThan(1e-11);
  }

  @Example
  void aBlockThatIsNotANumberIsKeptForTheFactorizationToRefuse() {
    var a = new SimpleMatrix(100, 100);
    a.set(3, 4, Double.NaN);
    assertThat(ejml(compress(new Stored(a), 1e-8).tile()).get(3, 4)).isNaN();
  }

  /** Partial pivoting alone would never leave the first of the two diagonal blocks. */
  @Example
  void landmarksLeadCrossApproximationToEveryPartOfASmoothBlock() {
    int n = 400;
    var a = new SimpleMatrix(n, n);
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        a.set(i, j, (i < n / 2) == (j < n / 2) ? 1 / (1 + (i + j) / (double) n) : 0);
      }
    }
    List<Integer> spread = List.of(0, 77, 150, 230, 310, 399);
    var block =
        new Stored(a, Optional.of(new BlockSource.Landmarks(spread, spread)), new AtomicLong());
    assertThat(distance(ejml(compress(block, 1e-8).tile()), a)).isLessThanOrEqualTo(1e-8);
    assertThat(block.asked.get()).isLessThan(n * n / 5);
  }

  private Approximation compress(BlockSource block, double tolerance) {
    var sum = new TileSum(block.rows(), block.columns(), tolerance, work);
    sum.add(block);
    return sum.compress(7);
  }

  private static Tile anyTile(int rows, int columns, Random random) {
    int tileRank = random.nextInt(1, Math.min(20, Math.min(rows, columns)) + 1);
    var low = decaying(rows, columns, tileRank, Math.pow(10, -random.nextInt(7)), 0.2, random);
    return switch (random.nextInt(6)) {
      case 0 -> new Tile.Zero(rows, columns);
      case 1 -> new Tile.Dense(matrix(ejml(low)));
      default -> low;
    };
  }
}
