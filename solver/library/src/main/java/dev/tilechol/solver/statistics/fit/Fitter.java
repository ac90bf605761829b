package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.ParameterEstimate;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.fit.ProfileLikelihood.Evaluation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Maximum likelihood. With many rows, the maxima are sought in Vecchia's approximation, so that the
 * likelihood itself needs only a few steps.
 */
public final class Fitter {
  /** From this size on, hundreds of factorizations would take too long. */
  private static final int MANY_ROWS = 1600;

  private final Trend trend;
  private final ParameterSpace space;
  private final StartingPoints starts;
  private final ProfileLikelihood.FitContext context;

  /** The estimate, and how the search for it ended. */
  public record FittedCovariance(Covariance covariance, Fit fit) {}

  /** Checks that the sample can be fitted as the search asks. */
  public Fitter(Engine engine, Trend trend, FitOptions options) {
    this.trend = trend;
    engine.followFit();
    space = space(trend, options);
    starts = new StartingPoints(space, trend);
    var journal = new FitJournal(engine, FitIdentity.line(engine, trend, options, space));
    context =
        new ProfileLikelihood.FitContext(engine, trend, options, space, journal, new HashSet<>());
  }

  /** A covariance on the scales of the data, with no evaluation of the likelihood. */
  public static Covariance guess(Trend trend, FitOptions options) {
    ParameterSpace space = space(trend, options);
    return space.covariance(new StartingPoints(space, trend).middle());
  }

  private static ParameterSpace space(Trend trend, FitOptions options) {
    return new ParameterSpace(trend, new FreeParameters(options, trend.sample().sites().points()));
  }

  /** Runs the search. */
  public FittedCovariance run() {
    var f = new ProfileLikelihood(context, new FactoredLikelihood(context.engine(), trend, space));
    // Steps are cheap on little data, and the likelihood is then known to more digits.
    double tolerance = Math.clamp(f.size() * 5e-7, 1e-5, 2e-3);
    List<double[]> given = new ArrayList<>(starts.given());
    context.journal().bestOfVersion2(space).ifPresent(given::add);
    Optional<LocalMaxima> maxima =
        f.size() < MANY_ROWS
            ? Optional.empty()
            : new ApproximateSearch(context, starts).run(f, given, tolerance);
    FittedCovariance fitted =
        maxima
            .or(() -> new MultiStart(f, starts, tolerance).run(given))
            .map(found -> SphericalScan.of(f, found))
            .map(found -> finish(f, found.best(), tolerance))
            .orElseGet(this::unfactorable);
    f.discardWeights();
    return fitted;
  }

  private FittedCovariance finish(ProfileLikelihood f, ScoringSearch found, double tolerance) {
    ScoringSearch search = found;
    if (found.hasConverged()) {
      Evaluation end = new ParameterUncertainty(space, found).movedToBounds(f, tolerance);
      if (!end.equals(found.best())) {
        ScoringSearch again = new ScoringSearch(f, end, found.information()).run(tolerance);
        boolean asLikely = again.best().value() > found.best().value() - tolerance;
        search = again.hasConverged() && asLikely ? again : found;
      }
      if (f.size() < MANY_ROWS) {
        // On few data even the last short step changes the information.
        search.remeasure();
      }
    }
    List<ParameterEstimate> estimates = new ParameterUncertainty(space, search).estimates();
    List<String> unknown =
        estimates.stream()
            .filter(estimate -> estimate.standardError().isEmpty() && !estimate.atBound())
            .map(estimate -> estimate.parameter().name())
            .toList();
    if (search.hasConverged() && !unknown.isEmpty()) {
      context
          .engine()
          .warn("the data do not determine " + String.join(", ", unknown) + ": no standard error");
    }
    return fitted(space.covariance(search.best().position()), search.hasConverged(), estimates);
  }

  /** Factoring this in earnest fails with the rows and the cause, or shows that it can be done. */
  private FittedCovariance unfactorable() {
    Covariance guess = space.covariance(starts.middle());
    return fitted(
        guess,
        false,
        space.parameters().free().stream()
            .map(p -> guess.parameters().get(space.parameters().index(p)))
            .map(p -> new ParameterEstimate(p, OptionalDouble.empty(), false))
            .toList());
  }

  private FittedCovariance fitted(
      Covariance covariance, boolean converged, List<ParameterEstimate> estimates) {
    return new FittedCovariance(
        covariance,
        new Fit(
            converged,
            context.visited().size(),
            estimates,
            trend.size(),
            PracticalRanges.of(covariance)));
  }
}
