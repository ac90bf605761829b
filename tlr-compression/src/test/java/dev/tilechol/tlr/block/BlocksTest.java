package dev.tilechol.tlr.block;

import static dev.tilechol.tlr.Oracle.UNIT_ROUNDOFF;
import static dev.tilechol.tlr.Oracle.distance;
import static dev.tilechol.tlr.Oracle.ejml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import org.ejml.simple.SimpleMatrix;

@Tag("kernels")
class BlocksTest {
  private final Workspace work = new Workspace();
  private final Random random = new Random(1);

  /** Around the lane counts, the panel heights and the groups of columns. */
  @Provide
  Arbitrary<Integer> sizes() {
    return Arbitraries.of(1, 2, 3, 4, 5, 7, 8, 9, 12, 13, 16, 17, 24, 25, 33, 40, 41, 70);
  }

  @Property(seed = "1", tries = 150)
  void productsMatchEjml(@ForAll("sizes") int m, @ForAll("sizes") int n, @ForAll("sizes") int k) {
    Matrix a = block(m, k);
    Matrix b = block(k, n);
    Matrix c = block(m, n);
    Matrix gram = Blocks.zeros(m, m, work);
    SimpleMatrix product = ejml(a).mult(ejml(b));
    SimpleMatrix sum = ejml(c).plus(product);
    double rounding = 2 * UNIT_ROUNDOFF * k * k * (m + n);

    BlockProducts.add(a, b, c, work);
    BlockProducts.addGram(a, gram, work);
    Blocks.mirror(gram);

    assertThat(distance(ejml(c), sum)).isLessThan(rounding);
    assertThat(distance(ejml(BlockProducts.product(a, b, work)), product)).isLessThan(rounding);
    assertThat(distance(ejml(BlockProducts.outer(a, Blocks.transposed(b, work), work)), product))
        .isLessThan(rounding);
    assertThat(distance(ejml(gram), ejml(a).mult(ejml(a).transpose()))).isLessThan(rounding);
  }

  @Property(seed = "2", tries = 40)
  void aWhitenerTakesItsMatrixToTheIdentity(@ForAll("sizes") int m) {
    Matrix x = block(m, 3 * m);
    Matrix a = BlockProducts.outer(x, x, work);
    BlockCholesky cholesky = BlockCholesky.of(a, work);
    Matrix u = cholesky.whitener(work);
    Matrix white =
        BlockProducts.lowerTimes(
            Blocks.transposed(u, work), BlockProducts.timesUpper(a, u, work), work);
    double rounding = 100 * UNIT_ROUNDOFF * m * m;

    assertThat(cholesky.badPivot()).isEqualTo(-1);
    assertThat(distance(ejml(white), SimpleMatrix.identity(m))).isLessThan(rounding);
    assertThat(cholesky.logDeterminant())
        .isCloseTo(Math.log(ejml(a).determinant()), within(rounding));
  }

  @Property(seed = "3", tries = 20)
  void theFirstPivotThatIsNotPositiveIsNamed(@ForAll("sizes") int m) {
    Matrix a = Blocks.zeros(m, m, work);
    IntStream.range(0, m).forEach(i -> a.set(i, i, i < m / 2 ? 1 : -1));

    assertThat(BlockCholesky.of(a, work).badPivot()).isEqualTo(m / 2);
  }

  @Property(seed = "4", tries = 60)
  void fewRowsInterpolateADecayingBlock(@ForAll("sizes") int m, @ForAll("sizes") int n) {
    Matrix left = block(m, 30);
    IntStream.range(0, 30).forEach(j -> Blocks.scale(left, j, Math.pow(0.3, j)));
    Matrix a = BlockProducts.product(left, block(30, n), work);

    var split = RowInterpolation.of(Blocks.copy(a, work.padded(m, n)), 1e-6, work);
    Matrix error = rows(-1, a, split.redundant());
    BlockProducts.add(split.weights(), rows(1, a, split.skeleton()), error, work);

    assertThat(Math.sqrt(Blocks.squaredNorm(error))).isLessThan(1.001e-6);
    // 0.3 to the 15th is 1e-8, which leaves room for norms of about 30.
    assertThat(split.skeleton().length)
        .isLessThanOrEqualTo(17)
        .isEqualTo(m - split.redundant().length);
  }

  @Property(seed = "5", tries = 30)
  void aCompactBlockComesBackFromItsBytes(@ForAll("sizes") int m, @ForAll boolean floats) {
    Matrix a = block(m, 5);
    CompactBlock compact = CompactBlock.of(a, floats);
    ByteBuffer bytes = ByteBuffer.allocate((int) compact.byteSize());
    compact.write(bytes);

    Matrix back = CompactBlock.read(bytes.flip(), m, 5, floats).columnRange(1, 3, work);

    assertThat(back.get(m - 1, 2)).isEqualTo(floats ? (float) a.get(m - 1, 3) : a.get(m - 1, 3));
  }

  private Matrix rows(double sign, Matrix a, int[] rows) {
    return Blocks.select(
        sign, a, rows, Blocks.all(a.columns()), work.padded(rows.length, a.columns()));
  }

  /** Entries between -1 and 1, with NaN in the padding, which must reach no result. */
  private Matrix block(int rows, int columns) {
    Matrix a = Matrix.padded(rows, columns);
    Arrays.fill(a.data(), Double.NaN);
    for (int j = 0; j < columns; j++) {
      for (int i = 0; i < rows; i++) {
        a.set(i, j, random.nextDouble(-1, 1));
      }
    }
    return a;
  }
}
