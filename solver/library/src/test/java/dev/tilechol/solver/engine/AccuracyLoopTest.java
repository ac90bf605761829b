package dev.tilechol.solver.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import dev.tilechol.solver.factorization.FactorizationMethod;
import dev.tilechol.solver.factorization.Heap;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.flat.driver.FlatMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The error budget, and what happens when a method cannot keep to it. */
class AccuracyLoopTest {
  private static final SymmetricMatrix MATRIX =
      Matern.of(1, 0.2, 1.5).withNugget(1e-3).over(Points.grid(900, 2));
  private static final double LOG_DETERMINANT = Dense.of(MATRIX).logDeterminant();

  /** Gets through on this matrix, with an error far above 0.01. */
  private static final double LOOSE = 1e-4;

  private static final double BREAKS_DOWN = 0.5;

  private final List<String> warnings = new ArrayList<>();
  private final SolverBuilder builder = Solver.builder().tileSize(100).onWarning(warnings::add);

  @ParameterizedTest
  @ValueSource(doubles = {1, 1e-2, 1e-4, 1e-6, 1e-8})
  void theReportedErrorKeepsToTheAccuracyAndCoversTheTrueOne(double accuracy) {
    try (Solver solver = builder.accuracy(accuracy).build()) {
      Cholesky factor = solver.factor(MATRIX);
      double error = factor.accuracy().logDeterminantError();

      assertThat(error).isLessThanOrEqualTo(accuracy);
      assertThat(factor.logDeterminant()).isCloseTo(LOG_DETERMINANT, within(error));
    }
  }

  /** Cross approximation can use up its witnesses where a block has few distinct places. */
  @Test
  void aTightFlatFactorOfRepeatedPlacesKeepsToItsTolerance() {
    Points points =
        Dense.scattered(1200, 3, 1).select(IntStream.range(0, 3600).map(i -> i / 3).toArray());
    try (Solver solver = builder.tileSize(416).tolerance(1e-12).build()) {
      Cholesky factor = solver.factor(Matern.of(1, 0.064, 0.5).withNugget(1e-5).over(points));

      assertThat(factor.accuracy().residual()).isLessThan(1e-12);
    }
  }

  @Test
  void theAccuracyHoldsForALikelihoodToo() {
    double[] values = Dense.noise(MATRIX.size(), 1);
    try (Solver solver = builder.accuracy(1e-4).build()) {
      var fitted = Engine.of(solver).factor(MATRIX, factor -> factor.solveL(values), w -> w);

      assertThat(fitted.error().total()).isLessThanOrEqualTo(1e-4);
    }
  }

  @Test
  void anAccuracyBelowTheRoundingErrorsIsRefused() {
    try (Solver solver = builder.accuracy(1e-15).build()) {
      assertThatThrownBy(() -> solver.factor(MATRIX))
          .isInstanceOf(BadInputException.class)
          .hasMessageContainingAll("accuracy", "cannot be reached", "rounding")
          .hasMessageNotContaining("singular");
      assertThat(warnings).isEmpty();
    }
  }

  @Test
  void anAccuracyIsPositiveAndExcludesATolerance() {
    assertThatThrownBy(() -> builder.accuracy(0)).isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> builder.accuracy(Double.NaN)).isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> builder.accuracy(0.1).tolerance(1e-8).build())
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("tolerance");
  }

  @Test
  void valuesFarLargerThanTheVarianceAreBlamedForTheirRoundingErrors() {
    double[] values = Arrays.stream(Dense.noise(MATRIX.size(), 1)).map(z -> 1e6 * z).toArray();
    try (Solver solver = builder.build()) {
      var _ = Engine.of(solver).factor(MATRIX, factor -> factor.solveL(values), w -> w);

      assertThat(warnings.getLast()).contains("variance does not suit").doesNotContain("singular");
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {LOOSE, BREAKS_DOWN})
  void theNextMethodTakesOverFromOneThatGivesUp(double tolerance) {
    double logDeterminant = run(flat -> List.of(new Stunted(flat, tolerance, false), flat));

    assertThat(logDeterminant).isCloseTo(LOG_DETERMINANT, within(0.01));
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("stunted factorization gave up", "with the flat")
        .contains(tolerance == LOOSE ? "may be off" : "broke down");
  }

  @Test
  void theNextMethodTakesOverFromOneThatOutgrowsTheMemory() {
    double logDeterminant = run(flat -> List.of(new Stunted(flat, LOOSE, true), flat));

    assertThat(logDeterminant).isCloseTo(LOG_DETERMINANT, within(0.01));
  }

  @Test
  void tooLittleMemoryToReachTheDefaultAccuracyIsAFailure() {
    assertThatThrownBy(() -> run(flat -> List.of(new Stunted(flat, LOOSE, true))))
        .isInstanceOf(LimitException.class)
        .hasMessageContainingAll("may be off", "not enough memory");
  }

  private double run(Function<FactorizationMethod, List<FactorizationMethod>> methods) {
    try (Solver solver = builder.build()) {
      Engine engine = Engine.of(solver);
      var input = new InputMatrix(MATRIX);
      List<Supplier<FactorizationMethod>> candidates =
          methods.apply(FlatMethod.of(engine.context(), input, 1e-10, null)).stream()
              .<Supplier<FactorizationMethod>>map(method -> () -> method)
              .toList();
      return new AccuracyLoop(engine, input, candidates).run(null).factor().logDeterminant();
    }
  }

  /** A method that has one tolerance only: it knows no tighter one, or has no memory for it. */
  private record Stunted(FactorizationMethod flat, double startingTolerance, boolean knowsTighter)
      implements FactorizationMethod {
    @Override
    public String name() {
      return "stunted";
    }

    @Override
    public Estimate estimate() {
      return flat.estimate();
    }

    @Override
    public Optional<LimitException> refusal(double tolerance) {
      return tolerance < startingTolerance ? Optional.of(Heap.exhausted()) : Optional.empty();
    }

    @Override
    public Outcome attempt(double tolerance, boolean recorded) {
      return flat.attempt(tolerance, recorded);
    }

    @Override
    public OptionalDouble afterBreakdown(double tolerance) {
      return knowsTighter ? flat.afterBreakdown(tolerance) : OptionalDouble.empty();
    }

    @Override
    public OptionalDouble afterError(double tolerance, double wantedShare) {
      return knowsTighter ? flat.afterError(tolerance, wantedShare) : OptionalDouble.empty();
    }
  }
}
