package dev.tilechol.solver.engine;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.factorization.Factorization;
import dev.tilechol.solver.factorization.FactorizationMethod;
import dev.tilechol.solver.factorization.FactorizationMethod.BrokeDown;
import dev.tilechol.solver.factorization.FactorizationMethod.Factored;
import dev.tilechol.solver.factorization.FactorizationMethod.GaveUp;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.factorization.Settings;
import dev.tilechol.solver.factorization.SolverContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Factors one matrix: tries, measures and tightens, until the error is within the budget. When a
 * method gives up or does not fit in memory, the next one takes over.
 */
final class AccuracyLoop {
  /** From this mean square of the whitened values on, the covariance is too small for the data. */
  private static final double MISFIT = 100;

  /** Draws at this distortion lie a Kullback-Leibler distance of 0.01 from true ones. */
  private static final double DRAWS_DISTORTION = 0.2;

  /** A factor within the budget, and the error of its likelihood, or else of its determinant. */
  record Accepted(Factor factor, LikelihoodError error) {}

  /** The error of a reported figure, and what would be to blame for rounding errors in it. */
  private record Doubt(String figure, LikelihoodError error, String cause) {
    String text() {
      return figure + " may be off by up to " + Figures.number(error.total(), 2);
    }
  }

  private static final String NEARLY_SINGULAR =
      "The matrix is close to singular. For a covariance, a larger nugget would help.";

  private final Engine engine;
  private final SolverContext context;
  private final ErrorBudget budget;
  private final Definiteness definiteness;
  private final Iterator<Supplier<FactorizationMethod>> others;
  private FactorizationMethod method;
  private double tolerance;
  private boolean quiet;

  /** Prepares the first method. */
  AccuracyLoop(Engine engine, InputMatrix input, List<Supplier<FactorizationMethod>> methods) {
    this.engine = engine;
    context = engine.context();
    budget = ErrorBudget.of(context.settings());
    definiteness = new Definiteness(input);
    others = methods.iterator();
    method = others.next().get();
    tolerance = method.startingTolerance();
  }

  /**
   * Takes the first factor that gets through, and never tightens the last method. A recorded one
   * must also be fit for draws; an unrecorded one is one of many, and gives no warning.
   */
  Factor once(boolean recorded) {
    quiet = !recorded;
    requireRoom();
    while (true) {
      switch (method.attempt(tolerance, recorded)) {
        case Factored factored -> {
          var factor = new Factor(engine, factored.factorization(), definiteness);
          if (!recorded) {
            return factor;
          }
          double distortion = factor.measured(factored.report()).accuracy().distortion();
          if (!(distortion > DRAWS_DISTORTION)) {
            return factor;
          }
          goOn(
              method.afterError(tolerance, DRAWS_DISTORTION / distortion),
              "the distortion is " + Figures.number(distortion, 2));
        }
        case BrokeDown breakdown -> afterBreakdown(breakdown, others.hasNext());
        case GaveUp(String why) -> changeMethod(why);
      }
    }
  }

  /**
   * As an unrecorded {@link #once}, for a likelihood. A nested factor's threshold is only a guess,
   * and its quadratic form measures its error anyway, so it is tightened if that is too large.
   */
  <T> T trial(Function<Factor, T> fit) {
    while (true) {
      Factor factor = once(false);
      T fitted = fit.apply(factor);
      if (factor.factorization() == FactorizationKind.FLAT) {
        return fitted;
      }
      double share = budget.wantedShare(factor.halfDeterminantError());
      OptionalDouble next =
          share < 1 ? method.afterError(tolerance, share) : OptionalDouble.empty();
      // One poor point of a search is no reason to end it.
      if (next.isEmpty() || method.refusal(next.getAsDouble()).isPresent()) {
        return fitted;
      }
      tolerance = next.getAsDouble();
      factor.close();
    }
  }

  /**
   * Runs the loop.
   *
   * @param whitenedResidual gives L⁻¹(z - mean) for each factor, if a likelihood is to be judged
   *     too
   */
  Accepted run(@Nullable Function<Factor, double[]> whitenedResidual) {
    requireRoom();
    Optional<Accepted> accepted = Optional.empty();
    while (accepted.isEmpty()) {
      accepted = attempt(whitenedResidual);
    }
    return accepted.get();
  }

  /** A factor that is not accepted is garbage on return, before the next one needs its room. */
  private Optional<Accepted> attempt(@Nullable Function<Factor, double[]> whitenedResidual) {
    return switch (method.attempt(tolerance, true)) {
      case Factored factored -> judge(factored, whitenedResidual);
      case BrokeDown breakdown -> {
        afterBreakdown(breakdown, mayTighten());
        yield Optional.empty();
      }
      case GaveUp(String why) -> {
        changeMethod(why);
        yield Optional.empty();
      }
    };
  }

  private Optional<Accepted> judge(
      Factored factored, @Nullable Function<Factor, double[]> whitenedResidual) {
    Factorization factorization = factored.factorization();
    var factor = new Factor(engine, factorization, definiteness);
    // The likelihood comes first, so that a method can measure both errors with one product.
    Doubt likelihood =
        whitenedResidual == null ? null : ofLikelihood(factor, whitenedResidual.apply(factor));
    LikelihoodError half = factorization.determinantError();
    var whole = new LikelihoodError(2 * half.compression(), 2 * half.rounding());
    var determinant = new Doubt("the log-determinant", whole, NEARLY_SINGULAR);
    List<Doubt> doubts =
        Stream.concat(Stream.of(determinant), Stream.ofNullable(likelihood)).toList();

    Doubt worst = Collections.min(doubts, Comparator.comparingDouble(this::wantedShare));
    boolean tooLoose = wantedShare(worst) < 1;
    if (tooLoose && mayTighten()) {
      if (!goOn(method.afterError(tolerance, wantedShare(worst)), worst.text())) {
        throw unreachable(atThisTolerance(worst.text()) + ".");
      }
      return Optional.empty();
    }
    definiteness.requireRegular(factorization, tolerance, context.settings().seed());
    if (tooLoose) {
      OptionalDouble next = method.afterError(tolerance, wantedShare(worst));
      String advice =
          next.isEmpty() ? "." : ". Try a tolerance of " + Figures.brief(next.getAsDouble()) + ".";
      context.warn(atThisTolerance(worst.text()) + advice);
    } else {
      doubts.stream()
          .filter(doubt -> !budget.accepts(doubt.error()))
          .findFirst()
          .ifPresent(this::blameRounding);
    }
    return Optional.of(new Accepted(factor.measured(factored.report()), doubts.getLast().error()));
  }

  private static Doubt ofLikelihood(Factor factor, double[] whitened) {
    double meanSquare = Arrays.stream(whitened).map(w -> w * w).average().orElseThrow();
    String misfit =
        "The variance does not suit the data: the values scatter about "
            + Figures.number(Math.sqrt(meanSquare), 2)
            + " times as widely as the covariance allows. Fit the variance and the nugget, or"
            + " rescale the values.";
    return new Doubt(
        "the log-likelihood",
        factor.likelihoodError(whitened),
        meanSquare > MISFIT ? misfit : NEARLY_SINGULAR);
  }

  private double wantedShare(Doubt doubt) {
    return budget.wantedShare(doubt.error());
  }

  private void blameRounding(Doubt doubt) {
    if (budget.asked()) {
      double rounding = doubt.error().rounding();
      String cause = rounding > Settings.DEFAULT_ACCURACY ? " " + doubt.cause() : "";
      throw unreachable(
          "rounding errors alone may move "
              + doubt.figure()
              + " by "
              + Figures.number(rounding, 2)
              + "."
              + cause);
    }
    context.warn("from rounding errors, " + doubt.text() + ". " + doubt.cause());
  }

  private BadInputException unreachable(String why) {
    return BadInputException.inParameter(
        "accuracy", Figures.brief(budget.accuracy()) + " cannot be reached: " + why);
  }

  /** Sets up the next attempt, or throws what the breakdown means. */
  private void afterBreakdown(BrokeDown breakdown, boolean tighten) {
    OptionalDouble next =
        breakdown.exact() ? OptionalDouble.empty() : method.afterBreakdown(tolerance);
    definiteness.requireNoTwin(breakdown.row(), tolerance);
    NotPositiveDefiniteException failure =
        definiteness.ofBreakdown(breakdown.row(), tolerance, next);
    try {
      if (!breakdown.exact()
          && goOn(tighten ? next : OptionalDouble.empty(), "the factorization broke down")) {
        return;
      }
    } catch (LimitException shortage) {
      context.warn(String.valueOf(shortage.getMessage()));
    }
    throw failure;
  }

  /** Moves to the next tolerance, or else to the next method. False if there is neither. */
  private boolean goOn(OptionalDouble next, String why) {
    String finding = atThisTolerance(why);
    if (next.isPresent()) {
      String tighter = Figures.brief(next.getAsDouble());
      LimitException shortage = method.refusal(next.getAsDouble()).orElse(null);
      if (shortage == null) {
        tell(finding + "; factoring again at " + tighter + ".");
        tolerance = next.getAsDouble();
        return true;
      }
      if (!others.hasNext()) {
        throw new LimitException(
            shortage.resource(),
            shortage.needed().orElse(LimitException.UNKNOWN),
            shortage.available().orElse(LimitException.UNKNOWN),
            finding + ", and at " + tighter + " there is " + shortage.getMessage());
      }
    }
    if (!others.hasNext()) {
      return false;
    }
    changeMethod(finding);
    return true;
  }

  /** Goes on to the first method that fits. If none does, it reports the least need. */
  private void requireRoom() {
    LimitException least = method.refusal(tolerance).orElse(null);
    String first = method.name();
    while (least != null && others.hasNext()) {
      method = others.next().get();
      tolerance = method.startingTolerance();
      LimitException shortage = method.refusal(tolerance).orElse(null);
      if (shortage == null) {
        tell(
            "the "
                + first
                + " factorization does not fit in memory. Going on with the "
                + method.name()
                + " one.");
        return;
      }
      least = shortage.needed().orElse(0) < least.needed().orElse(0) ? shortage : least;
    }
    if (least != null) {
      throw least;
    }
  }

  private void changeMethod(String why) {
    String given = "the " + method.name() + " factorization gave up: " + why;
    method = others.next().get();
    tolerance = method.startingTolerance();
    tell(given + ". Going on with the " + method.name() + " one.");
    requireRoom();
  }

  private void tell(String step) {
    if (!quiet) {
      context.warn(step);
    }
  }

  private boolean mayTighten() {
    return context.settings().tolerance().isEmpty();
  }

  private String atThisTolerance(String what) {
    return "at a tolerance of " + Figures.brief(tolerance) + ", " + what;
  }
}
