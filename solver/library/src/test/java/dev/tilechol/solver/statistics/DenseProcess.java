package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.SymmetricMatrix;
import java.util.List;
import java.util.SplittableRandom;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.simple.SimpleMatrix;

/** The textbook formulas with explicit inverses, for the first n rows of a joint matrix. */
final class DenseProcess {
  final SimpleMatrix beta;
  final SimpleMatrix betaCovariance;
  final double logLikelihood;
  final double restricted;
  private final SimpleMatrix joint;
  private final SimpleMatrix allColumns;
  private final SimpleMatrix x;
  private final SimpleMatrix inverse;
  private final SimpleMatrix residual;
  private final int n;

  /** The matrix and the trend's columns cover the observations and then any sites. */
  DenseProcess(SymmetricMatrix matrix, double[][] columns, double[] values) {
    n = values.length;
    joint = dense(matrix);
    allColumns = new SimpleMatrix(columns).transpose();
    x = allColumns.rows(0, n);
    SimpleMatrix a = joint.extractMatrix(0, n, 0, n);
    inverse = a.invert();
    SimpleMatrix gram = x.transpose().mult(inverse).mult(x);
    betaCovariance = gram.invert();
    var z = new SimpleMatrix(values);
    beta = betaCovariance.mult(x.transpose().mult(inverse.mult(z)));
    residual = z.minus(x.mult(beta));
    double logTwoPi = Math.log(2 * Math.PI);
    logLikelihood = -(n * logTwoPi + logDeterminant(a) + residual.dot(inverse.mult(residual))) / 2;
    restricted = logLikelihood + (columns.length * logTwoPi - logDeterminant(gram)) / 2;
  }

  double[] mean() {
    return siteColumns().mult(beta).plus(cross().mult(inverse.mult(residual))).getDDRM().data;
  }

  /** The covariance of the kriging errors, with whatever the joint matrix has on its diagonal. */
  SimpleMatrix errorCovariance() {
    int all = joint.getNumRows();
    SimpleMatrix weights = cross().mult(inverse);
    SimpleMatrix unexplained = siteColumns().minus(weights.mult(x));
    return joint
        .extractMatrix(n, all, n, all)
        .minus(weights.mult(cross().transpose()))
        .plus(unexplained.mult(betaCovariance).mult(unexplained.transpose()));
  }

  /** αᵀ Dᵢ P Dⱼ α / 2 for derivatives D of the matrix, where α = A⁻¹ r = P z. */
  SimpleMatrix averageInformation(List<SimpleMatrix> derivatives) {
    SimpleMatrix weights = inverse.mult(residual);
    var changes = new SimpleMatrix(n, derivatives.size());
    for (int i = 0; i < derivatives.size(); i++) {
      changes.setColumn(i, derivatives.get(i).mult(weights));
    }
    SimpleMatrix trend = inverse.mult(x);
    SimpleMatrix projection = inverse.minus(trend.mult(betaCovariance).mult(trend.transpose()));
    return changes.transpose().mult(projection.mult(changes)).divide(2);
  }

  /** One draw with mean zero, made with no code of the solver's. */
  static double[] draw(SymmetricMatrix matrix, long seed) {
    var random = new SplittableRandom(seed);
    var normal = new SimpleMatrix(matrix.size(), 1);
    for (int i = 0; i < matrix.size(); i++) {
      normal.set(i, random.nextGaussian());
    }
    return lower(dense(matrix)).mult(normal).getDDRM().data;
  }

  static double[] uniform(int size, long seed) {
    return new SplittableRandom(seed).doubles(size).toArray();
  }

  static double[] ones(int size) {
    return SimpleMatrix.ones(size, 1).getDDRM().data;
  }

  static SimpleMatrix dense(SymmetricMatrix matrix) {
    var a = new SimpleMatrix(matrix.size(), matrix.size());
    for (int i = 0; i < matrix.size(); i++) {
      for (int j = 0; j <= i; j++) {
        a.set(i, j, matrix.get(i, j));
        a.set(j, i, a.get(i, j));
      }
    }
    return a;
  }

  private SimpleMatrix siteColumns() {
    return allColumns.rows(n, joint.getNumRows());
  }

  private SimpleMatrix cross() {
    return joint.extractMatrix(n, joint.getNumRows(), 0, n);
  }

  private static double logDeterminant(SimpleMatrix a) {
    return 2 * lower(a).diag().elementLog().elementSum();
  }

  private static SimpleMatrix lower(SimpleMatrix a) {
    var cholesky = DecompositionFactory_DDRM.chol(a.getNumRows(), true);
    if (!cholesky.decompose(a.getDDRM().copy())) {
      throw new AssertionError("not positive definite");
    }
    return SimpleMatrix.wrap(cholesky.getT(null));
  }
}
