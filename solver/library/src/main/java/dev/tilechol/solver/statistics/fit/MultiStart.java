package dev.tilechol.solver.statistics.fit;

import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_ANGLE;
import static dev.tilechol.inputs.api.ParameterKind.RANGE;
import static dev.tilechol.inputs.api.ParameterKind.TIME_SCALE;

import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.solver.statistics.fit.ProfileLikelihood.Evaluation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for the greatest of a likelihood's maxima, with searches from several starts. */
final class MultiStart {
  private static final Comparator<Evaluation> BY_VALUE =
      Comparator.comparingDouble(Evaluation::value);

  /** In the logarithm of a range. */
  private static final double ELSEWHERE = 1.5;

  /** A lone kernel's start at another range is tried if it is at most so much less likely. */
  private static final double RIVAL_MARGIN = 8;

  /** Most further searches head for the same maximum, which a rough one shows. */
  private static final double ROUGH_TOLERANCE = 0.02;

  /** Above this size, ranges are left to the searches that the subsamples have begun. */
  private static final int MOST_ROWS_FOR_RANGES = 4 * Subsamples.LARGE;

  private final ProfileLikelihood f;
  private final StartingPoints starts;
  private final FreeParameters parameters;
  private final double tolerance;

  MultiStart(ProfileLikelihood f, StartingPoints starts, double tolerance) {
    this.f = f;
    this.starts = starts;
    this.tolerance = tolerance;
    parameters = f.space().parameters();
  }

  /** The most likely of some points; empty if none has a finite likelihood. */
  static Optional<Evaluation> mostLikely(ProfileLikelihood f, List<double[]> points) {
    return points.stream().map(f::at).filter(Evaluation::isFinite).max(BY_VALUE);
  }

  /**
   * The best of all searches; empty if no start can be factored.
   *
   * @param known one that has not run yet, from the given values or an earlier maximum
   */
  Optional<ScoringSearch> run(@Nullable ScoringSearch known) {
    List<Evaluation> others = new ArrayList<>(starts.guesses().stream().map(f::at).toList());
    List<ScoringSearch> leading = new ArrayList<>(Stream.ofNullable(known).toList());
    mostLikely(f, starts.guesses())
        .ifPresent(guess -> leading.add(new ScoringSearch(f, polished(guess))));
    if (leading.isEmpty()) {
      return Optional.empty();
    }
    ScoringSearch best =
        Collections.max(leading, Comparator.comparing(ScoringSearch::best, BY_VALUE));
    boolean several = parameters.free(RANGE).size() > 1 && f.size() < MOST_ROWS_FOR_RANGES;
    Evaluation passedOver = known == null || known.equals(best) ? null : known.best();
    double used = best.best().value();
    others.removeIf(start -> start.value() >= used);
    best.run(tolerance);
    if (passedOver != null && several && isElsewhere(passedOver, best)) {
      best = better(best, passedOver);
    } else if (passedOver != null) {
      others.add(passedOver);
    }
    best = tryRival(best, others, several ? Double.POSITIVE_INFINITY : RIVAL_MARGIN);
    if (several) {
      best = restart(best, starts.alongRanges(best.best().position()), true);
    }
    for (var kind : List.of(TIME_SCALE, ANISOTROPY_ANGLE)) {
      for (CovarianceParameter p : parameters.free(kind)) {
        best = restart(best, starts.along(p, best.best().position()), false);
      }
    }
    return Optional.of(best);
  }

  /** Takes each change of one parameter that makes a start more likely. */
  private Evaluation polished(Evaluation start) {
    Evaluation best = start;
    if (f.size() < MOST_ROWS_FOR_RANGES) {
      for (UnaryOperator<double[]> change : starts.singleChanges()) {
        Evaluation changed = f.at(change.apply(best.position()));
        best = changed.value() > best.value() ? changed : best;
      }
    }
    return best;
  }

  /** The likelihood can have one maximum at a short range and another at a long one. */
  private ScoringSearch tryRival(ScoringSearch best, List<Evaluation> others, double margin) {
    return others.stream()
        .filter(start -> isElsewhere(start, best) && start.value() > best.best().value() - margin)
        .max(BY_VALUE)
        .map(start -> better(best, start))
        .orElse(best);
  }

  /** Searches from the most likely groups of starts, with only one from each plateau. */
  private ScoringSearch restart(
      ScoringSearch found, List<List<double[]>> groups, boolean onlyElsewhere) {
    List<Evaluation> candidates =
        groups.stream()
            .flatMap(group -> mostLikely(f, group).stream())
            .filter(start -> !onlyElsewhere || isElsewhere(start, found))
            .sorted(BY_VALUE.reversed())
            .toList();
    int wanted = f.size() < Subsamples.LARGE ? 4 : 2;
    ScoringSearch best = found;
    double last = found.best().value();
    for (Evaluation start : candidates) {
      if (wanted > 0 && Math.abs(start.value() - last) > ROUGH_TOLERANCE) {
        best = better(best, start);
        last = start.value();
        wanted--;
      }
    }
    return best;
  }

  /** The search so far, or one from this start if that ends higher. */
  private ScoringSearch better(ScoringSearch best, Evaluation start) {
    var next = new ScoringSearch(f, start).run(Math.max(tolerance, ROUGH_TOLERANCE));
    if (next.best().value() > best.best().value() + tolerance
        || (isElsewhere(next.best(), best) && next.best().value() > best.best().value() - 1)
        || !best.hasConverged()) {
      double gain = next.run(tolerance).best().value() - best.best().value();
      return gain > tolerance || (gain > -tolerance && !best.hasConverged()) ? next : best;
    }
    return best;
  }

  private boolean isElsewhere(Evaluation point, ScoringSearch search) {
    return parameters.free(RANGE).stream()
        .mapToInt(parameters.free()::indexOf)
        .anyMatch(i -> Math.abs(point.position()[i] - search.best().position()[i]) > ELSEWHERE);
  }
}
