package dev.tilechol.solver.vecchia;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.CovarianceMatrix;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.engine.Engine;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InnovationsTest {
  private static final String LOCAL = "exponential(x,y; variance=2, range=[0.1,0.3])";
  private static final String LABELLED =
      "coregion(kind; sd=[1,20], correlation=[0.6]) * matern(x,y; range=0.1, smoothness=1.3)"
          + " + periodic(x; variance=0.5, period=0.07, scale=1)";

  @AutoClose private final Solver solver = Solver.builder().build();

  @ParameterizedTest
  @ValueSource(strings = {LOCAL, LABELLED})
  void oneBlockIsExact(String formula) {
    CovarianceMatrix a = matrix(formula, 70, 0.1);
    assertThat(divergence(a, ofIdentity(solver, a).orElseThrow())).isCloseTo(0, within(1e-9));
  }

  /** The determinant holds only if some order has every conditioning set before its block. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {LOCAL + "|89", LOCAL + "|700", LABELLED + "|700"})
  void manyBlocksAreADensityNearTheTrueOne(String formula, int n) {
    CovarianceMatrix a = matrix(formula, n, 0.1);
    Innovations found = ofIdentity(solver, a).orElseThrow();
    SimpleMatrix whitener = new SimpleMatrix(found.whitened());
    assertThat(logDeterminant(whitener.mult(whitener.transpose())))
        .isCloseTo(-found.logDeterminant(), within(1e-7));
    assertThat(divergence(a, found)).isBetween(0.0, 0.05 * n);
  }

  @Test
  void ranksGiveTheSameBits() {
    CovarianceMatrix a = matrix(LABELLED, 2500, 0.1);
    try (Solver ranks = Solver.builder().ranks(3).build()) {
      assertThat(ofIdentity(ranks, a).orElseThrow().whitened())
          .isDeepEqualTo(ofIdentity(solver, a).orElseThrow().whitened());
    }
  }

  @Test
  void aSingularMatrixHasNone() {
    assertThat(ofIdentity(solver, matrix("gaussian(x,y; variance=1, range=1)", 300, 0))).isEmpty();
  }

  /** Kullback and Leibler's, of the approximation from the truth. */
  private static double divergence(CovarianceMatrix a, Innovations ofIdentity) {
    var dense = new SimpleMatrix(a.size(), a.size());
    for (int i = 0; i < a.size() * a.size(); i++) {
      dense.set(i, a.get(i / a.size(), i % a.size()));
    }
    var whitener = new SimpleMatrix(ofIdentity.whitened());
    // Each error is in its true deviations, so the trace drops out.
    assertThat(whitener.transpose().mult(dense).mult(whitener).trace())
        .isCloseTo(a.size(), within(1e-7));
    return (ofIdentity.logDeterminant() - logDeterminant(dense)) / 2;
  }

  private static double logDeterminant(SimpleMatrix a) {
    var cholesky = DecompositionFactory_DDRM.chol(a.getNumRows(), true);
    assertThat(cholesky.decompose(a.getDDRM().copy())).isTrue();
    DMatrixRMaj root = cholesky.getT(null);
    return 2 * IntStream.range(0, a.getNumRows()).mapToDouble(i -> Math.log(root.get(i, i))).sum();
  }

  /** Of up to 700 columns of the identity. */
  private static Optional<Innovations> ofIdentity(Solver solver, CovarianceMatrix a) {
    double[][] identity = new double[Math.min(700, a.size())][a.size()];
    IntStream.range(0, identity.length).forEach(i -> identity[i][i] = 1);
    Engine engine = Engine.of(solver);
    return engine.innovations(a, engine.conditioningSets(a), identity);
  }

  private static CovarianceMatrix matrix(String formula, int n, double nugget) {
    var random = new SplittableRandom(n);
    Points points =
        Points.euclidean(random.doubles(n).toArray(), random.doubles(n).toArray())
            .withLabels(
                "kind", random.ints(n, 0, 2).mapToObj(Integer::toString).toArray(String[]::new));
    return (CovarianceMatrix) Covariance.parse(formula).withNugget(nugget).over(points);
  }
}
