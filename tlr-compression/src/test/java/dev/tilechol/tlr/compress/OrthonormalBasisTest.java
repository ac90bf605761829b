package dev.tilechol.tlr.compress;

import static dev.tilechol.tlr.Oracle.decaying;
import static dev.tilechol.tlr.Oracle.distance;
import static dev.tilechol.tlr.Oracle.ejml;
import static dev.tilechol.tlr.Oracle.matrix;
import static dev.tilechol.tlr.Oracle.random;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;

@Tag("kernels")
class OrthonormalBasisTest {
  @Property(seed = "1", tries = 40)
  void staysOrthonormalOverFourteenOrdersOfMagnitude(
      @ForAll @IntRange(min = 41, max = 140) int rows,
      @ForAll @IntRange(min = 1, max = 40) int columns) {
    var random = new Random(rows);
    SimpleMatrix a =
        ejml(decaying(rows, columns, columns, 1, Math.pow(1e-14, 1.0 / columns), random));
    SimpleMatrix q = basisOf(matrix(a));
    assertThat(distance(q.transpose().mult(q), SimpleMatrix.identity(q.getNumCols())))
        .isLessThan(1e-14);
    assertThat(distance(q.mult(q.transpose().mult(a)), a)).isLessThan(1e-14);
  }

  @Example
  void dropsColumnsThatTheBasisSpansExactly() {
    Matrix a = Matrix.zeros(50, 20);
    a.rowRange(7, 3).assign(random(3, 20, new Random(1)));
    SimpleMatrix q = basisOf(a);
    assertThat(q.getNumCols()).isEqualTo(3);
    assertThat(distance(q.transpose().mult(q), SimpleMatrix.identity(3))).isLessThan(1e-15);
  }

  private static SimpleMatrix basisOf(Matrix a) {
    var basis = new OrthonormalBasis(a.rows(), a.columns(), new Workspace());
    for (int j = 0; j < a.columns(); j += 16) {
      int count = Math.min(16, a.columns() - j);
      basis.next(count).assign(a.columnRange(j, count));
      basis.take(count, 0);
    }
    return ejml(basis.columns());
  }
}
