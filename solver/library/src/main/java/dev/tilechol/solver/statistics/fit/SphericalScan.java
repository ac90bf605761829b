package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.inputs.api.FactorKind;
import dev.tilechol.inputs.api.ParameterKind;
import dev.tilechol.solver.statistics.fit.ProfileLikelihood.Evaluation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Looks along the range of each spherical kernel, where the likelihood has many peaks. They come
 * from the kernel's edge, which only the likelihood itself sees.
 */
final class SphericalScan {
  /** In the logarithm of the range. */
  private static final double STEP = 0.06;

  private static final int MOST_STEPS = 30;

  /** No valley between two peaks is taken to be deeper. */
  private static final double DEEPEST_VALLEY = 30;

  /** What a search may gain over the scan, which holds all else still. */
  private static final double MOST_GAIN = 4;

  private static final int MOST_PEAKS = 3;

  private final ProfileLikelihood f;
  private final FreeParameters parameters;
  private final LocalMaxima maxima;

  private SphericalScan(ProfileLikelihood f, LocalMaxima maxima) {
    this.f = f;
    this.maxima = maxima;
    parameters = f.space().parameters();
  }

  /** Adds searches from the highest peaks to the maxima, and returns those. */
  static LocalMaxima of(ProfileLikelihood f, LocalMaxima maxima) {
    var scan = new SphericalScan(f, maxima);
    scan.parameters.free(ParameterKind.RANGE).stream()
        .filter(range -> scan.parameters.factor(range).kind() == FactorKind.SPHERICAL)
        .forEach(scan::searchAlong);
    return maxima;
  }

  private void searchAlong(CovarianceParameter range) {
    ScoringSearch known = maxima.best();
    int coordinate = parameters.free().indexOf(range);
    List<Evaluation> peaks = new ArrayList<>(peaks(known.best(), coordinate, -STEP));
    peaks.addAll(peaks(known.best(), coordinate, STEP));
    peaks.sort(Comparator.comparingDouble(peak -> -peak.value()));
    for (Evaluation peak : peaks.stream().limit(MOST_PEAKS).toList()) {
      if (peak.value() > maxima.bestValue() - MOST_GAIN) {
        maxima.add(new ScoringSearch(f, peak, known.information()));
      }
    }
  }

  /** Those on one side. Ranges beyond the data's extent, at coordinate 0, have no edge to see. */
  private List<Evaluation> peaks(Evaluation from, int coordinate, double step) {
    List<Evaluation> peaks = new ArrayList<>();
    Evaluation last = from;
    boolean rising = false;
    for (int k = 1; k <= MOST_STEPS && last.value() > from.value() - DEEPEST_VALLEY; k++) {
      double[] x = from.position().clone();
      x[coordinate] = Math.min(0, x[coordinate]) + k * step;
      if (x[coordinate] > 0 || x[coordinate] < f.space().lower(coordinate)) {
        break;
      }
      Evaluation next = f.at(x);
      if (rising && next.value() < last.value()) {
        peaks.add(last);
      }
      rising = next.value() > last.value();
      last = next;
    }
    if (rising) {
      peaks.add(last);
    }
    return peaks;
  }
}
