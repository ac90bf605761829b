package dev.tilechol.solver.engine;

import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import java.util.Random;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** A matrix and its dense factor by EJML, the oracle for whole runs; and seeded inputs. */
public record Dense(DMatrixRMaj a, DMatrixRMaj l) {
  public static Dense of(SymmetricMatrix matrix) {
    var a = new DMatrixRMaj(matrix.size(), matrix.size());
    for (int i = 0; i < matrix.size(); i++) {
      for (int j = 0; j < matrix.size(); j++) {
        a.set(i, j, matrix.get(i, j));
      }
    }
    var cholesky = DecompositionFactory_DDRM.chol(matrix.size(), true);
    if (!cholesky.decompose(a.copy())) {
      throw new IllegalArgumentException("not positive definite");
    }
    return new Dense(a, cholesky.getT(null));
  }

  public double logDeterminant() {
    return 2 * IntStream.range(0, l.numRows).mapToDouble(i -> Math.log(l.get(i, i))).sum();
  }

  public double[] whiten(double[] b) {
    double[] y = b.clone();
    TriangularSolver_DDRM.solveL(l.data, y, y.length);
    return y;
  }

  public double[] solve(double[] b) {
    double[] x = whiten(b);
    TriangularSolver_DDRM.solveTranL(l.data, x, x.length);
    return x;
  }

  public static double[] times(DMatrixRMaj matrix, double[] x) {
    return CommonOps_DDRM.mult(matrix, DMatrixRMaj.wrap(x.length, 1, x), null).data;
  }

  public static double dot(double[] x, double[] y) {
    return IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).sum();
  }

  public static double norm(double[] x) {
    return Math.sqrt(dot(x, x));
  }

  public static double distance(double[] x, double[] y) {
    return norm(IntStream.range(0, x.length).mapToDouble(i -> x[i] - y[i]).toArray());
  }

  public static double[] noise(int n, long seed) {
    var random = new Random(seed);
    return IntStream.range(0, n).mapToDouble(_ -> random.nextGaussian()).toArray();
  }

  /** Points spread at random over the unit line, square or cube. */
  public static Points scattered(int n, int dimensions, long seed) {
    var random = new Random(seed);
    return Points.euclidean(
        IntStream.range(0, dimensions)
            .mapToObj(_ -> random.doubles(n).toArray())
            .toArray(double[][]::new));
  }
}
