package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.Fit;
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
 * Maximum likelihood on ever larger subsamples, each four times the last. Each hands its summit and
 * its curvature to the next, so that all the data need only a few steps.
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

  private final Trend trend;
  private final Search search;

  private final ParameterSpace chart;
  private final ProfileLikelihood.Context context;

  /** The estimate, and how the search for it ended. */
  public record Outcome(Covariance covariance, Fit fit) {}

  /** Where one stage ended, and whether the next can trust its model. */
  private record Stage(TrustRegionSearch climb, int size, boolean reliable, boolean likedStart) {}

  /** Checks that the sample can be fitted as the search asks. */
  public Fitter(Engine engine, Trend trend, Search search) {
    this.trend = trend;
    this.search = search;
    engine.followFit();
    chart = new ParameterSpace(trend, search);
    context =
        new ProfileLikelihood.Context(engine, search, chart, new FitJournal(engine, trend, search));
  }

  /** A covariance on the scales of the data, with no evaluation of the likelihood. */
  public static Covariance guess(Trend trend, Search search) {
    var chart = new ParameterSpace(trend, search);
    List<double[]> guesses = chart.guesses();
    Covariance middle = chart.covariance(guesses.get(guesses.size() / 2));
    return chart.isProfiled()
        ? ProfileLikelihood.scaled(middle, chart.survey().variance())
        : middle;
  }

  /** Runs the search. */
  public Outcome run() {
    int n = trend.sample().size();
    Stage stage = null;
    int stride = 1;
    while (n / stride / GROWTH >= SMALLEST_SUBSAMPLE) {
      stride *= GROWTH;
    }
    for (; stride > 1; stride /= GROWTH) {
      Trend part;
      try {
        part = new Trend(trend.sample().select(chart.survey().subsample(stride)));
      } catch (BadInputException _) {
        // The trend's columns can be collinear on a subsample alone.
        continue;
      }
      stage = climb(new ProfileLikelihood(context, part, true), stage, SUBSAMPLE_TOLERANCE, false);
    }
    return finish(new ProfileLikelihood(context, trend, false), stage);
  }

  private Outcome finish(ProfileLikelihood surface, @Nullable Stage last) {
    // Steps are cheap on little data, and the likelihood is then known to more digits.
    double tolerance = Math.clamp(surface.size() * 5e-7, 1e-5, 2e-3);
    Stage stage = climb(surface, last, tolerance, true);
    if (stage == null) {
      // Factoring this in earnest fails with the rows and the cause, or shows that it can be done.
      Covariance guess = guess(trend, search);
      return new Outcome(guess, new Fit(false, context.visited().size(), List.of(), Map.of()));
    }
    var summit = new ParameterUncertainty(chart, surface, stage.climb(), tolerance);
    boolean converged = stage.climb().hasConverged();
    int freedom = surface.size() - (search.reml() ? trend.size() : 0);
    var errors =
        converged
            ? summit.standardErrors(search, freedom, context.engine()::warn)
            : Map.<Parameter, Double>of();
    return new Outcome(
        summit.covariance(),
        new Fit(converged, context.visited().size(), summit.atBound(), errors));
  }

  /** Climbs one surface; null if no starting point is positive definite. */
  private @Nullable Stage climb(
      ProfileLikelihood surface, @Nullable Stage last, double tolerance, boolean isFinal) {
    double[] given = chart.coordinates(search.start());
    List<double[]> starts = new ArrayList<>();
    if (last != null) {
      starts.add(last.climb().position());
    }
    if (last == null || last.likedStart()) {
      starts.add(given);
    }
    boolean afresh =
        last == null
            || !last.reliable()
            || Double.isInfinite(surface.applyAsDouble(starts.getFirst()));
    if (afresh) {
      starts.addAll(chart.guesses());
    }
    double[] start = starts.stream().max(Comparator.comparingDouble(surface)).orElseThrow();
    if (Double.isInfinite(surface.applyAsDouble(start))) {
      return null;
    }
    Quadratic guess =
        last == null || afresh
            ? Quadratic.round(start.length, surface.size() / 4.0)
            : last.climb().model().grown(last.size(), surface.size());
    TrustRegionSearch climb =
        new TrustRegionSearch(surface, chart.lower(), chart.upper(), start, guess);
    climb.run(tolerance, afresh, isFinal);
    double[] rival = rival(surface, starts, start, climb.position());
    if (rival != null) {
      TrustRegionSearch second =
          new TrustRegionSearch(surface, chart.lower(), chart.upper(), rival, guess);
      // Most often it heads for the same summit, which a rough climb shows.
      second.run(Math.max(tolerance, RIVAL_TOLERANCE), afresh, false);
      if (isElsewhere(second.position(), climb.position(), RIVAL_DISTANCE / 3)) {
        second.run(tolerance, false, isFinal);
        double gain =
            surface.applyAsDouble(second.position()) - surface.applyAsDouble(climb.position());
        climb = gain > tolerance || (gain > -tolerance && !climb.hasConverged()) ? second : climb;
      }
    }
    boolean reliable =
        climb.hasConverged()
            && Arrays.stream(climb.model().axes())
                .allMatch(axis -> axis.curvature() > ParameterUncertainty.FLAT);
    return new Stage(climb, surface.size(), reliable, Arrays.equals(start, given));
  }

  /**
   * The likelihood can have one summit at a short range and another at a long one. This is the best
   * start that is nearly as likely as the summit found, at quite another range; null if none is.
   */
  private double @Nullable [] rival(
      ProfileLikelihood surface, List<double[]> starts, double[] used, double[] summit) {
    return starts.stream()
        .filter(x -> !Arrays.equals(x, used) && isElsewhere(x, summit, RIVAL_DISTANCE))
        .filter(x -> surface.applyAsDouble(x) > surface.applyAsDouble(summit) - RIVAL_MARGIN)
        .max(Comparator.comparingDouble(surface))
        .orElse(null);
  }

  private boolean isElsewhere(double[] x, double[] summit, double distance) {
    int range = chart.parameters().indexOf(Parameter.RANGE);
    return range >= 0 && Math.abs(x[range] - summit[range]) > distance;
  }
}
