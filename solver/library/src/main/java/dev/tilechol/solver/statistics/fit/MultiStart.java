package dev.tilechol.solver.statistics.fit;

import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_ANGLE;
import static dev.tilechol.inputs.api.ParameterKind.RANGE;
import static dev.tilechol.inputs.api.ParameterKind.TIME_SCALE;

import dev.tilechol.solver.statistics.fit.ProfileLikelihood.Evaluation;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Looks for the greatest of a likelihood's maxima, with searches from several starts. */
final class MultiStart {
  private static final Comparator<Evaluation> BY_VALUE =
      Comparator.comparingDouble(Evaluation::value);

  /** In the logarithm of a range. */
  private static final double ELSEWHERE = 1.5;

  /** A lone kernel's start at another range is tried if it is at most so much less likely. */
  private static final double RIVAL_MARGIN = 8;

  /** So many starts of each kind are searched from. */
  private static final int RESTARTS = 4;

  /** The restarts are made again around a maximum that gains this much, but only so often. */
  private static final double NEW_MAXIMUM = 0.5;

  private static final int MOST_ROUNDS = 3;

  private final ProfileLikelihood f;
  private final StartingPoints starts;
  private final Restarts restarts;
  private final FreeParameters parameters;
  private final double tolerance;

  MultiStart(ProfileLikelihood f, StartingPoints starts, double tolerance) {
    this.f = f;
    this.starts = starts;
    this.tolerance = tolerance;
    parameters = f.space().parameters();
    restarts = new Restarts(f.space(), starts);
  }

  /** The most likely of some points; empty if none has a finite likelihood. */
  static Optional<Evaluation> mostLikely(ProfileLikelihood f, List<double[]> points) {
    return points.stream().map(f::at).filter(Evaluation::isFinite).max(BY_VALUE);
  }

  /**
   * Empty if no start has a finite likelihood. The known points are those that the user gave, or an
   * earlier search found.
   */
  Optional<LocalMaxima> run(List<double[]> known) {
    Optional<Evaluation> given = mostLikely(f, known);
    Optional<Evaluation> guess = mostLikely(f, starts.guesses()).map(this::polished);
    return Stream.concat(given.stream(), guess.stream())
        .max(BY_VALUE)
        .map(first -> from(first, given));
  }

  private LocalMaxima from(Evaluation first, Optional<Evaluation> given) {
    var maxima = new LocalMaxima(new ScoringSearch(f, first), tolerance);
    boolean several = parameters.free(RANGE).size() > 1;
    Optional<Evaluation> passedOver = given.filter(start -> !start.equals(first));
    passedOver
        .filter(start -> several && isElsewhere(start, maxima))
        .ifPresent(start -> maxima.add(new ScoringSearch(f, start)));
    // The likelihood can have one maximum at a short range and another at a long one.
    Stream.concat(starts.guesses().stream().map(f::at), passedOver.filter(_ -> !several).stream())
        .filter(
            start ->
                start.isFinite() && start.value() < first.value() && isElsewhere(start, maxima))
        .filter(start -> several || start.value() > maxima.bestValue() - RIVAL_MARGIN)
        .max(BY_VALUE)
        .ifPresent(start -> maxima.add(new ScoringSearch(f, start)));
    for (int round = 0; round < MOST_ROUNDS; round++) {
      double before = maxima.bestValue();
      if (several) {
        restart(maxima, restarts::alongRanges);
        restart(maxima, restarts::exchanges);
      }
      restart(maxima, restarts::alongPeriods);
      if (parameters.start().field().terms().size() > 1) {
        restart(maxima, restarts::alongSmoothness);
      }
      for (var kind : List.of(TIME_SCALE, ANISOTROPY_ANGLE)) {
        parameters.free(kind).forEach(p -> restart(maxima, best -> restarts.along(p, best)));
      }
      if (maxima.bestValue() < before + NEW_MAXIMUM) {
        break;
      }
    }
    return maxima;
  }

  /** Takes each change of one parameter that makes a start more likely. */
  private Evaluation polished(Evaluation start) {
    Evaluation best = start;
    for (UnaryOperator<double[]> change : starts.singleChanges()) {
      Evaluation changed = f.at(change.apply(best.position()));
      best = changed.value() > best.value() ? changed : best;
    }
    return best;
  }

  /** Searches from the most likely groups of starts, with only one from each plateau. */
  private void restart(LocalMaxima maxima, Function<double[], List<List<double[]>>> groupsAround) {
    List<Evaluation> candidates =
        groupsAround.apply(maxima.best().best().position()).stream()
            .flatMap(group -> mostLikely(f, group).stream())
            .sorted(BY_VALUE.reversed())
            .toList();
    int wanted = RESTARTS;
    double last = maxima.bestValue();
    for (Evaluation start : candidates) {
      if (wanted > 0 && Math.abs(start.value() - last) > LocalMaxima.ROUGH_TOLERANCE) {
        maxima.add(new ScoringSearch(f, start));
        last = start.value();
        wanted--;
      }
    }
  }

  private boolean isElsewhere(Evaluation point, LocalMaxima maxima) {
    double[] best = maxima.best().best().position();
    return parameters.free(RANGE).stream()
        .mapToInt(parameters.free()::indexOf)
        .anyMatch(i -> Math.abs(point.position()[i] - best[i]) > ELSEWHERE);
  }
}
