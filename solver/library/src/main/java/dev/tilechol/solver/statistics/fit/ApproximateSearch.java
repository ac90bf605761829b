package dev.tilechol.solver.statistics.fit;

import dev.tilechol.solver.statistics.fit.ProfileLikelihood.Evaluation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the maxima of Vecchia's approximation, and goes on from them in the likelihood itself. The
 * approximation has all the rows, since a subsample cannot see a faint term, or which of two terms
 * has the shorter range.
 */
final class ApproximateSearch {
  /** Other neighbours that raise the approximation by this much a row call for a new search. */
  private static final double BETTER_NEIGHBOURS = 0.01;

  private static final int MOST_ROUNDS = 3;

  /** How many of the approximation's lesser maxima may get a search of their own. */
  private static final int MOST_RIVALS = 2;

  /** Chance puts a wrong model this far above the right one at most once in 400 times. */
  private static final double CHANCE = 6;

  /** What a search from a rival may gain, however little the first one did. */
  private static final double LEAST_GAIN = 1;

  private final ProfileLikelihood.FitContext context;
  private final StartingPoints starts;

  ApproximateSearch(ProfileLikelihood.FitContext context, StartingPoints starts) {
    this.context = context;
    this.starts = starts;
  }

  /** The maxima of f. Empty if it is not finite where the approximation leads. */
  Optional<LocalMaxima> run(ProfileLikelihood f, List<double[]> given, double tolerance) {
    ProfileLikelihood approximation = approximation(starts.middle(), 1);
    LocalMaxima maxima = search(approximation, given).orElse(null);
    if (maxima == null) {
      return Optional.empty();
    }
    // Who is a neighbour depends on the ranges, which were only guessed.
    double margin = BETTER_NEIGHBOURS * f.size();
    for (int round = 2; round <= MOST_ROUNDS; round++) {
      double[] best = maxima.best().best().position();
      ProfileLikelihood next = approximation(best, round);
      if (!(next.at(best).value() > maxima.bestValue() + margin)) {
        break;
      }
      approximation = next;
      maxima = search(next, List.of(best)).orElseThrow();
    }
    // Given values may be the end of an earlier fit, which the approximation need not favour.
    List<double[]> firsts = new ArrayList<>(List.of(maxima.best().best().position()));
    double least = maxima.bestValue() - margin;
    MultiStart.mostLikely(approximation, given)
        .filter(start -> start.value() > least)
        .ifPresent(start -> firsts.add(start.asked()));
    approximation.discardWeights();
    List<ScoringSearch> found = maxima.distinct();
    return MultiStart.mostLikely(f, firsts).map(first -> refine(f, first, found, tolerance));
  }

  private ProfileLikelihood approximation(double[] metric, int round) {
    return new ProfileLikelihood(
        context,
        new VecchiaLikelihood(
            context.engine(), context.trend(), context.space().covariance(metric), round));
  }

  private Optional<LocalMaxima> search(ProfileLikelihood approximation, List<double[]> known) {
    return new MultiStart(approximation, starts, LocalMaxima.ROUGH_TOLERANCE).run(known);
  }

  /**
   * What the first search gains shows how far off the approximation is, and so which of its lesser
   * maxima might yet win.
   */
  private static LocalMaxima refine(
      ProfileLikelihood f, Evaluation first, List<ScoringSearch> found, double tolerance) {
    ScoringSearch leader = found.getFirst();
    var maxima = new LocalMaxima(new ScoringSearch(f, first, leader.information()), tolerance);
    double doubt = 2 * (maxima.bestValue() - first.value());
    for (ScoringSearch rival : found.stream().skip(1).limit(MOST_RIVALS).toList()) {
      if (rival.best().value() > leader.best().value() - doubt - CHANCE) {
        Evaluation start = f.at(rival.best().position());
        if (start.value() > maxima.bestValue() - doubt - LEAST_GAIN
            && maxima.best().isApartFrom(start)) {
          maxima.add(new ScoringSearch(f, start, rival.information()));
        }
      }
    }
    return maxima;
  }
}
