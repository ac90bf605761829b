package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.Parameter;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.Trend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Maximum likelihood on ever larger subsamples, each four times the last. Each hands its maximum
 * and its curvature to the next, so that all the data need only a few steps.
 */
public final class Fitter {
  private static final int GROWTH = 4;
  private static final int SMALLEST_SUBSAMPLE = 400;

  /** The log-likelihood that a subsample may leave ungained: far less than its sampling error. */
  private static final double SUBSAMPLE_TOLERANCE = 0.1;

  /** In the logarithm of the range. */
  private static final double RIVAL_DISTANCE = 1.5;

  /** In log-likelihood. */
  private static final double RIVAL_MARGIN = 8;

  private static final double RIVAL_TOLERANCE = 0.02;

  /** Further searches along the time scale, and along the anisotropy, on the smallest sample. */
  private static final int RESTARTS = 4;

  /** The same on a larger one, where the sample before it gave no clear maximum. */
  private static final int LARGE_RESTARTS = 2;

  private final Trend trend;
  private final FitOptions options;

  private final ParameterSpace space;
  private final ProfileLikelihood.FitContext context;

  /** The estimate, and how the search for it ended. */
  public record FittedCovariance(Covariance covariance, Fit fit) {}

  /** Where one stage ended, and whether the next can trust its model. */
  private record StageResult(
      TrustRegionSearch search, int size, boolean reliable, boolean likedStart) {}

  /** Checks that the sample can be fitted as the search asks. */
  public Fitter(Engine engine, Trend trend, FitOptions options) {
    this.trend = trend;
    this.options = options;
    engine.followFit();
    space = new ParameterSpace(trend, options);
    context =
        new ProfileLikelihood.FitContext(
            engine, options, space, new FitJournal(engine, trend, options));
  }

  /** A covariance on the scales of the data, with no evaluation of the likelihood. */
  public static Covariance guess(Trend trend, FitOptions options) {
    var space = new ParameterSpace(trend, options);
    List<double[]> guesses = space.guesses();
    Covariance middle = space.covariance(guesses.get(guesses.size() / 2));
    return space.isProfiled()
        ? ProfileLikelihood.scaled(middle, space.scales().variance())
        : middle;
  }

  /** Runs the search. */
  public FittedCovariance run() {
    int n = trend.sample().size();
    StageResult stage = null;
    int stride = 1;
    while (n / stride / GROWTH >= SMALLEST_SUBSAMPLE) {
      stride *= GROWTH;
    }
    for (; stride > 1; stride /= GROWTH) {
      Trend part = trend.on(space.scales().subsample(stride));
      // Many categories can leave a subsample too little to fit.
      if (2 * part.size() < part.sample().size()) {
        stage =
            maximize(new ProfileLikelihood(context, part, true), stage, SUBSAMPLE_TOLERANCE, false);
      }
    }
    return finish(new ProfileLikelihood(context, trend, false), stage);
  }

  private FittedCovariance finish(ProfileLikelihood likelihood, @Nullable StageResult last) {
    // Steps are cheap on little data, and the likelihood is then known to more digits.
    double tolerance = Math.clamp(likelihood.size() * 5e-7, 1e-5, 2e-3);
    StageResult stage = maximize(likelihood, last, tolerance, true);
    if (stage == null) {
      // Factoring this in earnest fails with the rows and the cause, or shows that it can be done.
      Covariance guess = guess(trend, options);
      return new FittedCovariance(
          guess, new Fit(false, context.visited().size(), List.of(), Map.of()));
    }
    var uncertainty = new ParameterUncertainty(space, likelihood, stage.search(), tolerance);
    boolean converged = stage.search().hasConverged();
    int freedom = likelihood.size() - (options.isReml() ? trend.size() : 0);
    var errors =
        converged
            ? uncertainty.standardErrors(options, freedom, context.engine()::warn)
            : Map.<Parameter, Double>of();
    return new FittedCovariance(
        uncertainty.covariance(),
        new Fit(converged, context.visited().size(), uncertainty.atBound(), errors));
  }

  /** Maximizes the likelihood of one sample; null if no starting point is positive definite. */
  private @Nullable StageResult maximize(
      ProfileLikelihood likelihood, @Nullable StageResult last, double tolerance, boolean isFinal) {
    double[] given = space.coordinates(options.start());
    List<double[]> starts = new ArrayList<>();
    if (last != null) {
      starts.add(last.search().position());
    }
    if (last == null || last.likedStart()) {
      starts.add(given);
    }
    boolean afresh =
        last == null
            || !last.reliable()
            || Double.isInfinite(likelihood.applyAsDouble(starts.getFirst()));
    if (afresh) {
      starts.addAll(space.guesses());
    }
    double[] start = starts.stream().max(Comparator.comparingDouble(likelihood)).orElseThrow();
    if (Double.isInfinite(likelihood.applyAsDouble(start))) {
      return null;
    }
    Quadratic guess =
        last == null || afresh
            ? Quadratic.round(start.length, likelihood.size() / 4.0)
            : last.search().model().grown(last.size(), likelihood.size());
    TrustRegionSearch search =
        new TrustRegionSearch(likelihood, space.lower(), space.upper(), start, guess);
    search.run(tolerance, afresh, isFinal);
    double[] rival = rival(likelihood, starts, start, search.position());
    if (rival != null) {
      TrustRegionSearch second =
          new TrustRegionSearch(likelihood, space.lower(), space.upper(), rival, guess);
      // Most often it heads for the same maximum, which a rough search shows.
      second.run(Math.max(tolerance, RIVAL_TOLERANCE), afresh, false);
      if (isElsewhere(second.position(), search.position(), RIVAL_DISTANCE / 3)) {
        second.run(tolerance, false, isFinal);
        double gain = gain(likelihood, search, second);
        search =
            gain > tolerance || (gain > -tolerance && !search.hasConverged()) ? second : search;
      }
    }
    for (Parameter parameter : List.of(Parameter.TIME_SCALE, Parameter.ANISOTROPY_RATIO)) {
      if (afresh && options.estimates(parameter)) {
        for (double[] other : restarts(likelihood, parameter, search.position())) {
          var next = new TrustRegionSearch(likelihood, space.lower(), space.upper(), other, guess);
          next.run(Math.max(tolerance, RIVAL_TOLERANCE), true, false);
          if (gain(likelihood, search, next) > tolerance) {
            next.run(tolerance, false, isFinal);
            search = next;
          }
        }
      }
    }
    boolean reliable =
        search.hasConverged()
            && Arrays.stream(search.model().axes())
                .allMatch(axis -> axis.curvature() > ParameterUncertainty.FLAT);
    return new StageResult(search, likelihood.size(), reliable, Arrays.equals(start, given));
  }

  /**
   * The likelihood can have one maximum at a short range and another at a long one. This is the
   * best start that is nearly as likely as the maximum found, at quite another range; null if none
   * is.
   */
  private double @Nullable [] rival(
      ProfileLikelihood likelihood, List<double[]> starts, double[] used, double[] maximum) {
    return starts.stream()
        .filter(x -> !Arrays.equals(x, used) && isElsewhere(x, maximum, RIVAL_DISTANCE))
        .filter(x -> likelihood.applyAsDouble(x) > likelihood.applyAsDouble(maximum) - RIVAL_MARGIN)
        .max(Comparator.comparingDouble(likelihood))
        .orElse(null);
  }

  /** The most likely starts at other values of a parameter, with only one from each plateau. */
  private List<double[]> restarts(
      ProfileLikelihood likelihood, Parameter parameter, double[] best) {
    Comparator<double[]> byValue = Comparator.comparingDouble(likelihood);
    List<double[]> candidates =
        space.guessesAlong(parameter, best).stream()
            .map(group -> group.stream().max(byValue).orElseThrow())
            .sorted(byValue.reversed())
            .toList();
    int wanted = likelihood.size() < GROWTH * SMALLEST_SUBSAMPLE ? RESTARTS : LARGE_RESTARTS;
    List<double[]> starts = new ArrayList<>();
    double last = likelihood.applyAsDouble(best);
    for (double[] candidate : candidates) {
      double value = likelihood.applyAsDouble(candidate);
      if (starts.size() < wanted
          && Double.isFinite(value)
          && Math.abs(value - last) > RIVAL_TOLERANCE) {
        starts.add(candidate);
        last = value;
      }
    }
    return starts;
  }

  private static double gain(
      ProfileLikelihood likelihood, TrustRegionSearch from, TrustRegionSearch to) {
    return likelihood.applyAsDouble(to.position()) - likelihood.applyAsDouble(from.position());
  }

  private boolean isElsewhere(double[] x, double[] maximum, double distance) {
    int range = space.parameters().indexOf(Parameter.RANGE);
    return range >= 0 && Math.abs(x[range] - maximum[range]) > distance;
  }
}
