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

  /** Other neighbours that raise the approximation by this much a row call for a new search. */
  private static final double BETTER_NEIGHBOURS = 0.01;

  private static final int MOST_APPROXIMATIONS = 3;

  /** How many of the approximation's lesser maxima may get a search of their own. */
  private static final int MOST_RIVALS = 2;

  /** Chance puts a wrong model this far above the right one at most once in 400 times. */
  private static final double CHANCE = 6;

  private final Engine engine;

  private final Trend trend;
  private final ParameterSpace space;
  private final StartingPoints starts;
  private final ProfileLikelihood.FitContext context;

  /** The estimate, and how the search for it ended. */
  public record FittedCovariance(Covariance covariance, Fit fit) {}

  /** Checks that the sample can be fitted as the search asks. */
  public Fitter(Engine engine, Trend trend, FitOptions options) {
    this.engine = engine;
    this.trend = trend;
    engine.followFit();
    space = space(trend, options);
    starts = new StartingPoints(space, trend);
    var journal = new FitJournal(engine, FitIdentity.line(engine, trend, options, space));
    context = new ProfileLikelihood.FitContext(trend, options, space, journal, new HashSet<>());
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
    var weights = new RecentWeights(engine, space.size() + 2, true);
    var f = new ProfileLikelihood(context, new FactoredLikelihood(engine, trend, space), weights);
    // Steps are cheap on little data, and the likelihood is then known to more digits.
    double tolerance = Math.clamp(f.size() * 5e-7, 1e-5, 2e-3);
    List<double[]> given = new ArrayList<>(starts.given());
    context.journal().bestOfVersion2(space).ifPresent(given::add);
    Optional<LocalMaxima> maxima =
        f.size() < MANY_ROWS
            ? Optional.empty()
            : approximate(given).flatMap(found -> refine(f, found, tolerance));
    FittedCovariance fitted =
        maxima
            .or(() -> new MultiStart(f, starts, tolerance).run(given))
            .map(found -> finish(f, found.best(), tolerance))
            .orElseGet(this::unfactorable);
    weights.discard();
    return fitted;
  }

  /**
   * The maxima of the approximation, best first, and the given start if that is about as likely.
   */
  private record Approximate(List<ScoringSearch> maxima, Optional<Evaluation> given) {}

  /** Who is a neighbour depends on the ranges, so the search may have to be made again. */
  private Optional<Approximate> approximate(List<double[]> given) {
    ProfileLikelihood f = approximation(guess(space, starts), 1);
    LocalMaxima maxima =
        new MultiStart(f, starts, LocalMaxima.ROUGH_TOLERANCE).run(given).orElse(null);
    if (maxima == null) {
      return Optional.empty();
    }
    double margin = BETTER_NEIGHBOURS * f.size();
    for (int round = 2; round <= MOST_APPROXIMATIONS; round++) {
      double[] best = maxima.best().best().position();
      ProfileLikelihood next = approximation(space.covariance(best), round);
      if (!(next.at(best).value() > maxima.bestValue() + margin)) {
        break;
      }
      f = next;
      maxima =
          new MultiStart(f, starts, LocalMaxima.ROUGH_TOLERANCE).run(List.of(best)).orElseThrow();
    }
    double least = maxima.bestValue() - margin;
    return Optional.of(
        new Approximate(
            maxima.distinct(),
            MultiStart.mostLikely(f, given).filter(start -> start.value() > least)));
  }

  private ProfileLikelihood approximation(Covariance metric, int round) {
    return new ProfileLikelihood(
        context,
        new VecchiaLikelihood(engine, trend, metric, round),
        new RecentWeights(engine, space.size() + 2, false));
  }

  /**
   * Goes on from the approximation's best maximum. What that gains shows how far off the
   * approximation is, and so which of its lesser maxima might yet win.
   */
  private Optional<LocalMaxima> refine(ProfileLikelihood f, Approximate found, double tolerance) {
    ScoringSearch leader = found.maxima().getFirst();
    List<double[]> points = new ArrayList<>(List.of(leader.best().position()));
    found.given().ifPresent(start -> points.add(start.asked()));
    Evaluation start = MultiStart.mostLikely(f, points).orElse(null);
    if (start == null) {
      return Optional.empty();
    }
    var maxima = new LocalMaxima(new ScoringSearch(f, start, leader.information()), tolerance);
    double doubt = 2 * (maxima.bestValue() - start.value());
    if (System.getenv("D") != null)
      found
          .maxima()
          .forEach(
              m ->
                  System.out.println(
                      "   max "
                          + (m.best().value() - leader.best().value())
                          + " "
                          + m.hasConverged()
                          + " doubt "
                          + doubt
                          + " "
                          + space
                              .covariance(m.best().position())
                              .toString()
                              .replaceAll("(\\.0*\\d{2})\\d+", "$1")));
    for (ScoringSearch rival : found.maxima().stream().skip(1).limit(MOST_RIVALS).toList()) {
      if (rival.best().value() > leader.best().value() - doubt - CHANCE) {
        Evaluation there = f.at(rival.best().position());
        if (there.value() > maxima.bestValue() - doubt - 2 && maxima.best().isApartFrom(there)) {
          maxima.add(new ScoringSearch(f, there, rival.information()));
        }
      }
    }
    return Optional.of(maxima);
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
      engine.warn(
          "the data do not determine " + String.join(", ", unknown) + ": no standard error");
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
