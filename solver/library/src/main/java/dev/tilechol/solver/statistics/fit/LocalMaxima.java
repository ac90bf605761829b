package dev.tilechol.solver.statistics.fit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Where the searches of one likelihood have ended. */
final class LocalMaxima {
  /** Most further searches head for the same maximum, which a rough one shows. */
  static final double ROUGH_TOLERANCE = 0.02;

  private final double tolerance;
  private final List<ScoringSearch> searches = new ArrayList<>();
  private ScoringSearch best;

  /** Runs the first search. */
  LocalMaxima(ScoringSearch first, double tolerance) {
    this.tolerance = tolerance;
    best = first.run(tolerance);
    searches.add(first);
  }

  ScoringSearch best() {
    return best;
  }

  double bestValue() {
    return best.best().value();
  }

  /** Runs another search, and to the full tolerance if it may end higher. */
  void add(ScoringSearch next) {
    searches.add(next.run(Math.max(tolerance, ROUGH_TOLERANCE)));
    double gain = next.best().value() - bestValue();
    if (gain > tolerance || (gain > -1 && best.isApartFrom(next.best())) || !best.hasConverged()) {
      gain = next.run(tolerance).best().value() - bestValue();
      best = gain > tolerance || (gain > -tolerance && !best.hasConverged()) ? next : best;
    }
  }

  /** The best, and then the others in descending order: one search for each maximum. */
  List<ScoringSearch> distinct() {
    List<ScoringSearch> kept = new ArrayList<>(List.of(best));
    searches.sort(Comparator.comparingDouble(search -> -search.best().value()));
    for (ScoringSearch next : searches) {
      // Terms of one kind can change places, which gives the same value at another point.
      if (kept.stream()
          .allMatch(
              search ->
                  search.isApartFrom(next.best())
                      && search.best().value() - next.best().value() > 2 * ROUGH_TOLERANCE)) {
        kept.add(next);
      }
    }
    return kept;
  }
}
