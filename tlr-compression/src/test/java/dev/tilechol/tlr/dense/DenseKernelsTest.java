package dev.tilechol.tlr.dense;

import static dev.tilechol.tlr.Oracle.UNIT_ROUNDOFF;
import static dev.tilechol.tlr.Oracle.distance;
import static dev.tilechol.tlr.Oracle.ejml;
import static dev.tilechol.tlr.Oracle.random;
import static dev.tilechol.tlr.Oracle.triangle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.tlr.ErraticSplitter;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.simple.SimpleMatrix;

@Tag("kernels")
class DenseKernelsTest {
  private final Workspace work = new Workspace();
  private final Random random = new Random(1);

  /** Around the lane counts, the panel heights and the block sizes. */
  @Provide
  Arbitrary<Integer> sizes() {
    return Arbitraries.of(
        1, 2, 3, 4, 5, 7, 8, 9, 11, 12, 13, 31, 32, 33, 47, 49, 65, 127, 129, 161, 259);
  }

  @Property(seed = "1", tries = 120)
  void productsMatchEjml(@ForAll("sizes") int m, @ForAll("sizes") int n, @ForAll("sizes") int k) {
    Matrix a = random(m, k, random);
    Matrix b = random(k, n, random);
    Matrix c = random(m, n, random);
    SimpleMatrix expected = ejml(c).plus(-0.5, ejml(a).mult(ejml(b)));
    Matrix outer = random(m, n, random).assign(c);
    Matrix inner = random(m, n, random).assign(c);

    Gemm.add(-0.5, a, b, c, work);
    Gemm.addOuter(-0.5, a, random(n, k, random).assignTransposed(b), outer, work);
    Gemm.addInner(-0.5, random(k, m, random).assignTransposed(a), b, inner, work);

    for (Matrix result : new Matrix[] {c, outer, inner}) {
      assertThat(distance(ejml(result), expected)).isLessThanOrEqualTo(roundoff(k + 1, m, n));
      assertThat(Arrays.stream(result.data()).filter(Double::isFinite).count())
          .as("entries written")
          .isEqualTo((long) m * n);
    }
  }

  @Example
  void aProductOverNoColumnsChangesNothing() {
    Matrix c = random(40, 5, random);
    SimpleMatrix before = ejml(c);
    Gemm.add(1, Matrix.zeros(40, 0), Matrix.zeros(0, 5), c, work);
    Gemm.addInner(1, Matrix.zeros(0, 40), Matrix.zeros(0, 5), c, work);
    assertThat(distance(ejml(c), before)).isZero();
  }

  @Example
  void innerProductsSpanSeveralPasses() {
    Matrix a = random(2101, 6, random);
    Matrix b = random(2101, 53, random);
    assertThat(distance(ejml(Gemm.inner(a, b, work)), ejml(a).transpose().mult(ejml(b))))
        .isLessThanOrEqualTo(roundoff(2101, 6, 53));
  }

  @Property(seed = "2", tries = 30)
  void syrkMatchesEjml(@ForAll("sizes") int n, @ForAll("sizes") int k) {
    SimpleMatrix a = positiveDefinite(n);
    Matrix z = random(n, k, random);
    Triangle c = triangle(a);
    Syrk.subtract(z, c, work);
    SimpleMatrix expected = ejml(triangle(a.minus(ejml(z).mult(ejml(z).transpose()))));
    assertThat(distance(ejml(c), expected)).isLessThanOrEqualTo(roundoff(k + 2, n, n));
  }

  @Property(seed = "3", tries = 30)
  void potrfAndItsSolvesMatchEjml(@ForAll("sizes") int n, @ForAll("sizes") int k) {
    SimpleMatrix a = positiveDefinite(n);
    var cholesky = DecompositionFactory_DDRM.chol(true);
    assertThat(cholesky.decompose(a.getDDRM().copy())).isTrue();
    SimpleMatrix expected = SimpleMatrix.wrap(cholesky.getT(null));

    Triangle l = triangle(a);
    assertThat(l.factor(work)).isEmpty();
    assertThat(distance(ejml(l), expected)).isLessThanOrEqualTo(roundoff(n + 1, n, 1));
    assertThat(l.logDeterminant())
        .isCloseTo(Math.log(a.determinant()), within(roundoff(n + 1, n, n)));

    Matrix b = random(n, k, random);
    double allowed = roundoff(n + 1, n, k);
    Matrix x = random(n, k, random).assign(b);
    Trsm.solve(l, x, work);
    assertThat(distance(expected.mult(ejml(x)), ejml(b))).isLessThanOrEqualTo(allowed);
    Matrix back = Matrix.zeros(n, k);
    l.multiplyAdd(x, back, work);
    assertThat(distance(ejml(back), ejml(b))).isLessThanOrEqualTo(allowed);

    Trsm.solveTransposed(l, x.assign(b), work);
    assertThat(distance(expected.transpose().mult(ejml(x)), ejml(b))).isLessThanOrEqualTo(allowed);

    Matrix right = random(k, n, random).assignTransposed(b);
    Trsm.solveRight(l, right, work);
    assertThat(distance(expected.mult(ejml(right).transpose()), ejml(b)))
        .isLessThanOrEqualTo(allowed);
  }

  @Property(seed = "5", tries = 24)
  void aLargeTriangleSolvesAFewColumns(
      @ForAll @IntRange(min = 380, max = 530) int n, @ForAll @IntRange(min = 1, max = 7) int k) {
    Triangle l = triangle(positiveDefinite(n));
    assertThat(l.factor(work)).isEmpty();
    Matrix b = random(n, k, random);
    Matrix x = random(n, k, random).assign(b);

    Trsm.solve(l, x, work);

    assertThat(distance(ejml(l).mult(ejml(x)), ejml(b))).isLessThanOrEqualTo(roundoff(n + 1, n, k));
    assertThat(Arrays.stream(x.data()).filter(Double::isFinite).count())
        .as("entries written")
        .isEqualTo((long) n * k);
  }

  @Property(seed = "4", tries = 20)
  void potrfNamesTheFirstBadPivot(@ForAll("sizes") int row, @ForAll boolean notANumber) {
    SimpleMatrix a = positiveDefinite(260);
    a.set(row, row, notANumber ? Double.NaN : 0);
    assertThat(triangle(a).factor(work)).hasValue(row);
  }

  @Property(seed = "9", tries = 12)
  void thePartsAndTheirOrderChangeNoBit(
      @ForAll @IntRange(min = 130, max = 420) int n,
      @ForAll @IntRange(min = 1, max = 230) int columns) {
    SimpleMatrix a = positiveDefinite(n);
    Triangle whole = triangle(a);
    Triangle inParts = triangle(a);
    Matrix x = random(n, columns, random);
    Matrix y = x.copy();
    var splitter = new ErraticSplitter(n);
    var sharing = new Workspace();
    sharing.reset(splitter);
    assertThat(whole.factor(work)).isEmpty();
    assertThat(inParts.factor(sharing)).isEmpty();
    Trsm.solve(whole, x, work);
    Trsm.solve(inParts, y, sharing);
    Syrk.subtract(x, whole, work);
    Syrk.subtract(y, inParts, sharing);
    assertThat(splitter.splits()).isPositive();
    assertThat(distance(ejml(x), ejml(y))).isZero();
    assertThat(distance(ejml(whole), ejml(inParts))).isZero();
  }

  /** Eigenvalues between about 1 and 2.4. */
  private SimpleMatrix positiveDefinite(int n) {
    SimpleMatrix g = ejml(random(n, n, random));
    return g.mult(g.transpose()).divide(n).plus(SimpleMatrix.identity(n));
  }

  /** The bound k u for each entry's sum of k terms near 1, on both sides of the comparison. */
  private static double roundoff(int k, int rows, int columns) {
    return 4 * k * UNIT_ROUNDOFF * Math.sqrt((double) rows * columns);
  }
}
