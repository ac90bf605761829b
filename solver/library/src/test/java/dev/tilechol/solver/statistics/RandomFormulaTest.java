package dev.tilechol.solver.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Draws;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Simulation;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Solver;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random formulas on random tables, against a dense computation from their definitions. */
class RandomFormulaTest {
  private static final int SITES = 40;
  private static final double NUGGET = 0.02;

  static IntStream seeds() {
    return IntStream.range(0, 12);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void bothFactorizationsGiveTheDenseLikelihoodAndKriging(int seed) {
    int n = 900;
    var model = new RandomModel(seed, n + SITES);
    double[] l = root(model, n);
    double[] white = new SplittableRandom(seed).doubles(n, -1.7, 1.7).toArray();
    double[] z = new double[n];
    Arrays.setAll(z, i -> dot(Arrays.copyOfRange(l, i * n, i * n + i + 1), white));
    double logRoot = IntStream.range(0, n).mapToDouble(i -> Math.log(l[i * n + i])).sum();
    double loglik = -(n * Math.log(2 * Math.PI) + dot(white, white)) / 2 - logRoot;
    Points all = model.points();
    Sites sites = Sites.of(all.select(IntStream.range(n, n + SITES).toArray())).allowFar();

    for (var kind : new FactorizationKind[] {FactorizationKind.FLAT, FactorizationKind.NESTED}) {
      try (Solver solver =
          Solver.builder().factorization(kind).threads(2).ranks(1 + seed % 3).build()) {
        GaussianProcess process =
            GaussianProcess.of(all.select(IntStream.range(0, n).toArray()), z)
                .withMean(Mean.known(0))
                .condition(solver, Covariance.parse(model.formula()).withNugget(NUGGET));
        Prediction kriged = process.predict(sites);
        String name = kind + " " + model.formula();

        assertThat(process.factor().factorization()).as(name).isEqualTo(kind);
        assertThat(process.likelihood().error()).as(name).isLessThanOrEqualTo(0.01);
        // The dense value has rounding errors of its own.
        assertThat(process.likelihood().value())
            .as(name)
            .isCloseTo(loglik, within(process.likelihood().error() + 1e-8));
        for (int s = 0; s < SITES; s++) {
          int site = n + s;
          double[] k = IntStream.range(0, n).mapToDouble(i -> model.field(site, i)).toArray();
          TriangularSolver_DDRM.solveL(l, k, n);
          double prior = model.field(site, site);
          double variance = prior - dot(k, k);
          double noise = NUGGET + model.white(site);
          assertThat(kriged.mean()[s])
              .as(name)
              .isCloseTo(dot(k, white), within(1e-4 * Math.sqrt(prior)));
          assertThat(Math.pow(kriged.sdField()[s], 2))
              .as(name)
              .isCloseTo(variance, within(1e-5 * prior));
          assertThat(Math.pow(kriged.sdObservation()[s], 2))
              .as(name)
              .isCloseTo(variance + noise, within(1e-5 * prior));
        }
      }
    }
  }

  /** Up to 4,096 rows it compresses only to rounding. At tolerance 0 the flat one is dense. */
  @ParameterizedTest
  @ValueSource(ints = {100, 101, 102})
  void aCompressedNestedFactorIsAsAccurateAsItSays(int seed) {
    int n = 4200;
    var model = new RandomModel(seed, n + SITES);
    Covariance covariance = Covariance.parse(model.formula()).withNugget(NUGGET);
    Points data = model.points().select(IntStream.range(0, n).toArray());
    Sites sites =
        Sites.of(model.points().select(IntStream.range(n, n + SITES).toArray())).allowFar();

    try (Solver dense = Solver.builder().tolerance(0).build();
        Solver nested = Solver.builder().factorization(FactorizationKind.NESTED).build()) {
      double[] z =
          dense
              .factor(covariance.over(data))
              .multiplyL(new SplittableRandom(seed).doubles(n, -1.7, 1.7).toArray());
      GaussianProcess exact = GaussianProcess.of(data, z).condition(dense, covariance);
      GaussianProcess fast = GaussianProcess.of(data, z).condition(nested, covariance);
      Prediction expected = exact.predict(sites);
      Prediction kriged = fast.predict(sites);
      double scale = Math.sqrt(covariance.variance());

      assertThat(fast.factor().factorization())
          .as(model.formula())
          .isEqualTo(FactorizationKind.NESTED);
      assertThat(fast.likelihood().value())
          .as(model.formula())
          .isCloseTo(
              exact.likelihood().value(),
              within(fast.likelihood().error() + exact.likelihood().error()));
      assertThat(kriged.mean())
          .as(model.formula())
          .containsExactly(expected.mean(), within(1e-4 * scale));
      assertThat(kriged.sdField())
          .as(model.formula())
          .containsExactly(expected.sdField(), within(1e-4 * scale));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aSavedNestedFactorKnowsItsFormula(int seed, @TempDir Path folder) {
    var model = new RandomModel(seed, 150);
    var matrix = Covariance.parse(model.formula()).withNugget(NUGGET).over(model.points());
    double[] b = new SplittableRandom(seed).doubles(150).toArray();

    try (Solver solver = Solver.builder().factorization(FactorizationKind.NESTED).build()) {
      Cholesky factor = solver.factor(matrix);
      factor.save(folder.resolve("factor"));

      assertThat(solver.load(folder.resolve("factor")).solve(b))
          .containsExactly(factor.solve(b), within(1e-9));
      assertThat(solver.load(folder.resolve("factor"), matrix).logDeterminant())
          .isEqualTo(factor.logDeterminant());
      assertThat(matrix.get(3, 140)).isCloseTo(model.field(3, 140), within(1e-11));
    }
  }

  @Test
  void drawsHaveEachLabelsOwnVarianceAndNugget() {
    Covariance covariance =
        Covariance.parse(
            "coregion(k; sd=[1,10], correlation=[0.6]) * gaussian(x; range=1) + white(k; variance=[3,0])");
    Points data = Points.euclidean(new double[] {0, 50}).withLabels("k", new String[] {"a", "b"});
    int count = 4000;

    try (Solver solver = Solver.builder().build()) {
      GaussianProcess process =
          GaussianProcess.of(data, new double[] {4, 0})
              .withMean(Mean.known(0))
              .condition(solver, covariance);
      Sites site = Sites.of(Points.euclidean(new double[] {0}).withLabels("k", new String[] {"b"}));
      Simulation drawn = process.simulate(site, new Draws(count, 1, false));
      double[] y = IntStream.range(0, count).mapToDouble(k -> drawn.draw(k)[0] - 6).toArray();

      // The mean is 6 / (1 + 3) × 4, and the variance 100 - 6² / 4; within four standard errors.
      assertThat(Arrays.stream(y).sum() / count).isCloseTo(0, within(4 * Math.sqrt(91.0 / count)));
      assertThat(dot(y, y) / count).isCloseTo(91, within(4 * 91 * Math.sqrt(2.0 / count)));
    }
  }

  /** The Cholesky factor of the first n rows, by rows. */
  private static double[] root(RandomModel model, int n) {
    var a = new DMatrixRMaj(n, n);
    for (int i = 0; i < n; i++) {
      for (int j = 0; j <= i; j++) {
        a.set(i, j, model.field(i, j) + (i == j ? NUGGET + model.white(i) : 0));
        a.set(j, i, a.get(i, j));
      }
    }
    var cholesky = DecompositionFactory_DDRM.chol(n, true);
    assertThat(cholesky.decompose(a)).isTrue();
    return cholesky.getT(null).data;
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }
}
