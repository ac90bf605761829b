package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Factor;
import dev.tilechol.solver.statistics.Gls;
import dev.tilechol.solver.statistics.Trend;
import java.util.HashSet;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * The log-likelihood of the data, or of one subsample, over the parameters. It evaluates a point
 * once.
 */
final class ProfileLikelihood implements ToDoubleFunction<double[]> {
  /** What all the likelihoods of one fit share. */
  record FitContext(
      Engine engine,
      FitOptions options,
      ParameterSpace space,
      FitJournal journal,
      Set<String> visited) {
    FitContext(Engine engine, FitOptions options, ParameterSpace space, FitJournal journal) {
      this(engine, options, space, journal, new HashSet<>());
    }
  }

  /** A nugget above this share of the variance keeps a matrix far from singular. */
  private static final double SAFE_NUGGET = 1e-12;

  private final FitContext context;
  private final Trend trend;
  private final boolean isSubsample;
  private Covariance best;
  private double bestValue = Double.NEGATIVE_INFINITY;

  ProfileLikelihood(FitContext context, Trend trend, boolean isSubsample) {
    this.context = context;
    this.trend = trend;
    this.isSubsample = isSubsample;
    best = context.options().start();
  }

  int size() {
    return trend.sample().size();
  }

  @Override
  public double applyAsDouble(double[] x) {
    return visit(x).value();
  }

  /** The covariance at a point, with a profiled variance put back. */
  Covariance covariance(double[] x) {
    return scaled(context.space().covariance(x), visit(x).scale());
  }

  private FitJournal.Evaluation visit(double[] x) {
    Covariance covariance = context.space().covariance(x);
    // A journal may hold this fit's values for three slopes on the globe, which do not hold for
    // two.
    String key = size() + (trend.allColumns().hasTangentPlane() ? " tangent " : " ") + covariance;
    FitJournal.Evaluation entry = context.journal().get(key, () -> evaluate(covariance));
    if (context.visited().add(key)) {
      if (entry.value() > bestValue && context.space().contains(x)) {
        best = scaled(covariance, entry.scale());
        bestValue = entry.value();
      }
      var step = new Fit.Step(context.visited().size(), size(), entry.value(), best, bestValue);
      context.options().listener().accept(step);
    }
    return entry;
  }

  private FitJournal.Evaluation evaluate(Covariance covariance) {
    boolean reml = context.options().isReml();
    try (Factor factor =
        context.engine().trial(trend.sample().matrix(covariance), tolerance(covariance))) {
      Gls gls = new Gls(trend, factor).corrected(factor);
      double scale =
          context.space().isProfiled() ? gls.quadraticForm() / gls.degreesOfFreedom(reml) : 1;
      boolean safe = covariance.nugget() > SAFE_NUGGET * covariance.variance();
      if (scale > 0 && (safe || !factor.isNearlySingular())) {
        return new FitJournal.Evaluation(gls.logLikelihood(reml, scale), scale);
      }
    } catch (NotPositiveDefiniteException _) {
      // The search steps back from such a point, as from any that is less likely.
    }
    return new FitJournal.Evaluation(Double.NEGATIVE_INFINITY, 1);
  }

  /** A tolerance well below the smallest eigenvalue, guessed from the nugget and the spacing. */
  private double tolerance(Covariance c) {
    double order =
        switch (c.kernel()) {
          case EXPONENTIAL, SPHERICAL -> 1;
          case MATERN -> Math.max(1, c.smoothness());
          case WENDLAND -> 1.5;
          case GAUSSIAN, CUSTOM -> Double.POSITIVE_INFINITY;
        };
    double fromField = 0.01 * StrictMath.pow(Math.min(0.5, context.space().roughness(c)), order);
    double smallest = c.nugget() / c.variance() + fromField;
    if (isSubsample) {
      return Math.clamp(1e-4 * smallest, 1e-13, 1e-6);
    }
    return context.engine().settings().tolerance().orElse(Math.clamp(1e-4 * smallest, 1e-13, 1e-8));
  }

  static Covariance scaled(Covariance c, double scale) {
    return c.withVariance(scale * c.variance()).withNugget(scale * c.nugget());
  }
}
