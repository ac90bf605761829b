package dev.tilechol.solver.nested;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import dev.tilechol.solver.engine.Dense;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs through the API, at sizes where the nested factorization drops something. */
class NestedRunsTest {
  private final List<String> warnings = new ArrayList<>();
  private final SolverBuilder auto = Solver.builder().onWarning(warnings::add);

  /** An exponential field on a line is Markov, so its determinant is a product over the gaps. */
  @ParameterizedTest
  @ValueSource(doubles = {1e-2, 1e-5})
  void aLargeProblemIsNestedByDefaultAndKeepsToItsAccuracy(double accuracy) {
    double[] x = new Random(1).doubles(30_000, 0, 3000).sorted().toArray();
    double truth =
        IntStream.range(1, x.length)
            .mapToDouble(i -> Math.log(-Math.expm1(-2 * (x[i] - x[i - 1]))))
            .sum();
    try (Solver solver = auto.accuracy(accuracy).build()) {
      Cholesky factor =
          solver.factor(Covariance.of(Kernel.EXPONENTIAL, 1, 1).over(Points.euclidean(x)));
      double error = factor.accuracy().logDeterminantError();

      assertThat(factor.factorization()).isEqualTo(FactorizationKind.NESTED);
      assertThat(error).isLessThanOrEqualTo(accuracy);
      assertThat(factor.logDeterminant()).isCloseTo(truth, within(error));
    }
  }

  @Test
  void smallProblemsAndFlatOptionsTakeTheFlatFactorization() {
    Covariance covariance = Matern.of(1, 0.1, 0.5).withNugget(0.1);
    try (Solver solver = auto.build()) {
      assertThat(solver.factor(covariance.over(Points.grid(900, 2))).factorization())
          .isEqualTo(FactorizationKind.FLAT);
    }
    try (Solver solver = auto.tolerance(1e-6).build()) {
      assertThat(solver.factor(covariance.over(Points.grid(10_000, 1))).factorization())
          .isEqualTo(FactorizationKind.FLAT);
    }
    assertThatThrownBy(() -> auto.factorization(FactorizationKind.NESTED).build())
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("tolerance", "flat");
  }

  @Test
  void aRepeatedPlaceIsReportedWithTheUsersRows() {
    double[] x = new Random(2).doubles(9000, 0, 900).toArray();
    x[8000] = x[17];
    SymmetricMatrix matrix = Covariance.of(Kernel.EXPONENTIAL, 1, 1).over(Points.euclidean(x));
    try (Solver solver = auto.factorization(FactorizationKind.NESTED).build()) {
      assertThatThrownBy(() -> solver.factor(matrix))
          .isInstanceOfSatisfying(
              NotPositiveDefiniteException.class,
              e -> assertThat(e.rows()).containsExactly(17, 8000));
    }
  }

  /** One sample for each far cluster would leave errors that no threshold lowers. */
  @Test
  void loneClustersOfManySizesNeedNoSecondTry() {
    var random = new Random(3);
    double[] centres = random.doubles(12).toArray();
    double[] x =
        IntStream.range(0, 9000)
            .mapToDouble(i -> centres[i % 12] + Math.pow(0.6, i % 12) / 10 * random.nextGaussian())
            .toArray();
    SymmetricMatrix matrix = Matern.of(1, 0.5, 2.4).withNugget(0.06).over(Points.euclidean(x));
    try (Solver nested = auto.build();
        Solver flat = Solver.builder().tolerance(1e-11).build()) {
      Cholesky factor = nested.factor(matrix);

      assertThat(factor.factorization()).isEqualTo(FactorizationKind.NESTED);
      assertThat(warnings).isEmpty();
      assertThat(factor.logDeterminant())
          .isCloseTo(
              flat.factor(matrix).logDeterminant(),
              within(factor.accuracy().logDeterminantError()));
    }
  }

  @Test
  void meansAtManySitesAreThoseOfThePlainSums() {
    Points points = Dense.scattered(4500, 2, 1);
    Points sites = Dense.scattered(2500, 2, 2);
    int[] few = IntStream.range(0, 100).toArray();
    try (Solver solver = auto.factorization(FactorizationKind.NESTED).build()) {
      GaussianProcess process =
          GaussianProcess.of(points, Dense.noise(4500, 3))
              .condition(solver, Matern.of(1, 0.2, 0.5).withNugget(0.5));

      // A mean may be off by a twentieth of the threshold, typically.
      assertThat(Arrays.copyOf(process.predictMean(Sites.of(sites)).mean(), few.length))
          .containsExactly(
              process.predictMean(Sites.of(sites.select(few))).mean(),
              within(process.factor().accuracy().tolerance() / 4));
    }
  }
}
