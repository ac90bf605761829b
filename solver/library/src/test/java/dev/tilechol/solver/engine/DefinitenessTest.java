package dev.tilechol.solver.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.api.NotPositiveDefiniteException.Reason;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import dev.tilechol.solver.factorization.LikelihoodError;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The default tolerance, and what becomes of matrices that are singular or nearly so. */
class DefinitenessTest {
  private static final SymmetricMatrix SMOOTH = Matern.of(1, 0.3, 2.5).over(Points.grid(900, 2));

  private final List<String> warnings = new ArrayList<>();
  private final SolverBuilder builder = Solver.builder().tileSize(100).onWarning(warnings::add);

  @Test
  void theDefaultTightensUntilTheDeterminantIsRightAndSaysSo() {
    try (Solver solver = builder.ranks(3).build()) {
      Cholesky factor = solver.factor(SMOOTH);

      assertThat(factor.accuracy().tolerance()).isLessThan(1e-8);
      assertThat(factor.logDeterminant())
          .isCloseTo(Dense.of(SMOOTH).logDeterminant(), within(0.02));
      assertThat(warnings).isNotEmpty().allMatch(text -> text.contains("factoring again"));
    }
  }

  @Test
  void dataThatTheModelMisfitsTightenItFurther() {
    SymmetricMatrix matrix = Matern.of(1, 0.2, 1.5).withNugget(1e-4).over(Points.grid(900, 2));
    double[] rough = new Random(1).doubles(900, -10, 10).toArray();
    double[] truth = Dense.of(matrix).whiten(rough);
    try (Solver solver = builder.build()) {
      Engine.of(solver).factor(matrix).close();
      assertThat(warnings).isEmpty();
      var fitted = Engine.of(solver).factor(matrix, factor -> factor.solveL(rough), w -> w);
      double[] whitened = fitted.model();
      LikelihoodError error = fitted.error();
      assertThat(warnings.getFirst()).contains("log-likelihood", "factoring again");
      assertThat(error.compression()).isLessThanOrEqualTo(Math.max(0.01, error.rounding()));
      assertThat(Dense.dot(whitened, whitened))
          .isCloseTo(Dense.dot(truth, truth), within(2 * error.total()));
    }
  }

  @Test
  void aGivenToleranceIsKeptWithAWarningThatNamesABetterOne() {
    SymmetricMatrix matrix = Matern.of(1, 0.3, 1.5).withNugget(1e-3).over(Points.grid(900, 2));
    try (Solver solver = builder.tolerance(1e-4).build()) {
      assertThat(solver.factor(matrix).accuracy().tolerance()).isEqualTo(1e-4);
      assertThat(warnings).singleElement().asString().contains("Try a tolerance of 1e-");
    }
  }

  @Test
  void aBreakdownAtAGivenToleranceNamesOneToTry() {
    var failure = failure(builder.tolerance(1e-3).ranks(2), SMOOTH);

    assertThat(failure.reason()).isEqualTo(Reason.TOLERANCE);
    assertThat(failure.suggestedTolerance()).hasValue(1e-8);
  }

  @Test
  void aRepeatedPlaceIsNamedByBothRowsUnlessOneHasNoise() {
    double[] x = new Random(1).doubles(500).toArray();
    x[431] = x[17];
    x[499] = x[3];
    double[] noise = new double[x.length];
    noise[499] = 0.1;
    var failure = failure(builder, Matern.of(1, 0.1, 0.5).over(Points.euclidean(x), noise));

    assertThat(failure.reason()).isEqualTo(Reason.REPEATED_PLACE);
    assertThat(failure.rows()).containsExactly(17, 431);
    assertThat(warnings).isEmpty();
  }

  @Test
  void placesThatDifferByRoundingAloneAreTheSame() {
    var points = Points.euclidean(new double[] {5, 0.3, 9, 0.1 + 0.2});

    assertThat(failure(builder, Matern.of(1, 1, 1.5).over(points)).rows()).containsExactly(1, 3);
  }

  @Test
  void aDiagonalEntryThatIsNotPositiveIsNamed() {
    var failure = failure(builder, SymmetricMatrix.of(300, (i, j) -> i == j && i != 250 ? 1 : 0));

    assertThat(failure.reason()).isEqualTo(Reason.DIAGONAL);
    assertThat(failure.rows()).containsExactly(250);
  }

  @Test
  void anIndefiniteMatrixIsNamedByItsFirstBadPivotOnAnyRank() {
    // With c off the diagonal, the leading k rows have the eigenvalue 1 + (k - 1) c.
    var matrix = SymmetricMatrix.of(300, (i, j) -> i == j ? 1 : -1 / 249.5);
    var failure = failure(builder.ranks(4).processGrid(2, 2), matrix);

    assertThat(failure.reason()).isEqualTo(Reason.INDEFINITE);
    assertThat(failure.rows()).containsExactly(250);
    assertThat(failure.tolerance()).isZero();
  }

  @Test
  void aCovarianceThatIsSingularInDoublePrecisionAsksForANugget() {
    var failure =
        failure(builder, Covariance.of(Kernel.GAUSSIAN, 1, 0.3).over(Points.grid(400, 2)));

    assertThat(failure.reason()).isEqualTo(Reason.SINGULAR);
    assertThat(failure).hasMessageContaining("nugget");
  }

  /** Rounding leaves the last pivot of a graph's Laplacian near zero, on either side. */
  @Test
  void aSingularMatrixIsRefusedEvenIfItsPivotsComeOutPositive() {
    List<Reason> reasons = new ArrayList<>();
    for (int n = 95; n < 115; n++) {
      double[] w = new Random(n).doubles(n, 0.5, 2).toArray();
      int last = n - 1;
      var laplacian =
          SymmetricMatrix.of(
              n,
              (i, j) -> {
                if (i == j) {
                  return (i > 0 ? w[i] : 0) + (i < last ? w[i + 1] : 0);
                }
                return Math.abs(i - j) == 1 ? -w[Math.max(i, j)] : 0;
              });
      reasons.add(failure(builder, laplacian).reason());
    }

    assertThat(reasons).contains(Reason.SINGULAR).isSubsetOf(Reason.SINGULAR, Reason.INDEFINITE);
  }

  @Test
  void aMatrixJustShortOfSingularIsFactoredWithAWarning() {
    double gap = 0x1p-47;
    try (Solver solver = builder.build()) {
      Cholesky factor = solver.factor(SymmetricMatrix.of(2, (i, j) -> i == j ? 1 : 1 - gap));

      assertThat(factor.logDeterminant())
          .isCloseTo(Math.log(2 * gap), within(factor.accuracy().logDeterminantError()));
      assertThat(warnings).singleElement().asString().contains("close to singular");
    }
  }

  @Test
  void theResidualGivesAwayAFunctionThatIsNotSymmetric() {
    try (Solver solver = builder.build()) {
      var matrix = SymmetricMatrix.of(300, (i, j) -> i == j ? 1 : i > j ? 1e-3 : 0);
      assertThatThrownBy(() -> solver.factor(matrix))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("symmetric");
    }
  }

  private static NotPositiveDefiniteException failure(SolverBuilder options, SymmetricMatrix a) {
    try (Solver solver = options.build()) {
      var failure =
          catchThrowableOfType(NotPositiveDefiniteException.class, () -> solver.factor(a));
      assertThat(failure).isNotNull();
      return failure;
    }
  }
}
