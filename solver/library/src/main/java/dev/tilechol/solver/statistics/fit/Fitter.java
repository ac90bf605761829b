package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.ParameterEstimate;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.fit.ProfileLikelihood.Evaluation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Maximum likelihood on ever larger subsamples. Each hands its maximum and its information to the
 * next, so that all the data need only a few steps.
 */
public final class Fitter {
  /** The log-likelihood that a subsample may leave ungained: far less than its sampling error. */
  private static final double SUBSAMPLE_TOLERANCE = 0.1;

  private final Trend trend;
  private final ParameterSpace space;
  private final StartingPoints starts;
  private final ProfileLikelihood.FitContext context;

  /** The estimate, and how the search for it ended. */
  public record FittedCovariance(Covariance covariance, Fit fit) {}

  /** Where the search of one sample ended, and the given start if that was about as likely. */
  private record Stage(ScoringSearch search, int size, List<double[]> given) {}

  /** Checks that the sample can be fitted as the search asks. */
  public Fitter(Engine engine, Trend trend, FitOptions options) {
    this.trend = trend;
    engine.followFit();
    space = space(trend, options);
    starts = new StartingPoints(space, trend);
    var journal = new FitJournal(engine, FitIdentity.line(engine, trend, options, space));
    context = new ProfileLikelihood.FitContext(engine, options, space, journal);
  }

  /** A covariance on the scales of the data, with no evaluation of the likelihood. */
  public static Covariance guess(Trend trend, FitOptions options) {
    ParameterSpace space = space(trend, options);
    return guess(space, new StartingPoints(space, trend));
  }

  private static Covariance guess(ParameterSpace space, StartingPoints starts) {
    List<double[]> guesses = starts.guesses();
    return space.covariance(guesses.get(guesses.size() / 2));
  }

  private static ParameterSpace space(Trend trend, FitOptions options) {
    return new ParameterSpace(trend, new FreeParameters(options, trend.sample().sites().points()));
  }

  /** Runs the search. */
  public FittedCovariance run() {
    Stage stage = null;
    for (Trend part : Subsamples.of(trend, guess(space, starts))) {
      stage = maximize(new ProfileLikelihood(context, part, true), stage, SUBSAMPLE_TOLERANCE);
    }
    var likelihood = new ProfileLikelihood(context, trend, false);
    // Steps are cheap on little data, and the likelihood is then known to more digits.
    double tolerance = Math.clamp(likelihood.size() * 5e-7, 1e-5, 2e-3);
    stage = maximize(likelihood, stage, tolerance);
    FittedCovariance fitted =
        stage == null ? unfactorable() : finish(likelihood, stage.search(), tolerance);
    context.weights().discard();
    return fitted;
  }

  /** Maximizes the likelihood of one sample; null if no starting point is positive definite. */
  private @Nullable Stage maximize(ProfileLikelihood f, @Nullable Stage last, double tolerance) {
    Optional<Evaluation> given =
        MultiStart.mostLikely(f, last == null ? starts.given() : last.given());
    List<double[]> known = new ArrayList<>();
    given.ifPresent(point -> known.add(point.asked()));
    context.journal().bestOfVersion2(f.size(), space).ifPresent(known::add);
    if (last != null) {
      known.add(last.search().best().position());
    }
    ScoringSearch search =
        MultiStart.mostLikely(f, known).map(start -> searchFrom(start, f, last)).orElse(null);
    if (search != null
        && last != null
        && new ParameterUncertainty(space, last.search()).isClear()) {
      search.run(tolerance);
    } else {
      search = new MultiStart(f, starts, tolerance).run(search).orElse(null);
    }
    if (search == null) {
      return null;
    }
    // On a subsample, the maximum of all the data is about 1/2 less likely for each parameter.
    double least = search.best().value() - 5.0 * space.size();
    List<double[]> kept =
        given.filter(g -> g.value() > least).map(Evaluation::asked).stream().toList();
    return new Stage(search, f.size(), kept);
  }

  private static ScoringSearch searchFrom(
      Evaluation start, ProfileLikelihood f, @Nullable Stage last) {
    if (last == null) {
      return new ScoringSearch(f, start);
    }
    DMatrixRMaj information = last.search().information().copy();
    CommonOps_DDRM.scale((double) f.size() / last.size(), information);
    return new ScoringSearch(f, start, information);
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
      if (f.size() < Subsamples.LARGE) {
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
    Covariance guess = guess(space, starts);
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
