package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.radial.Radial;

/** What a correlation says about whole blocks: how small they are, and when they are smooth. */
final class Decay {
  /** The correlation at which an entry starts to matter. */
  private static final double FAINT = 1e-8;

  /** How much smaller an entry may look from the nearest landmark. */
  private static final double DIMMING = 64;

  /**
   * The gap, in diameters of the smaller cluster, that keeps a singularity at 0 far enough away.
   */
  private static final double SEPARATION = 0.3;

  private final Radial radial;
  private final boolean falls;
  private final double separation;
  private final double reach;

  Decay(Correlation correlation) {
    radial =
        switch (correlation) {
          case Correlation.Exponential _ -> Radial.exponential();
          case Correlation.Gaussian _ -> Radial.gaussian();
          case Correlation.Wendland _ -> Radial.wendland();
          case Correlation.Smooth smooth -> Radial.tabulated(smooth.function());
          case Correlation.Custom custom -> Radial.pointwise(custom.function());
        };
    falls = !(correlation instanceof Correlation.Custom);
    separation =
        switch (correlation) {
          case Correlation.Gaussian _ -> 0;
          case Correlation.Exponential _, Correlation.Smooth _ -> SEPARATION;
          case Correlation.Wendland _, Correlation.Custom _ -> Double.POSITIVE_INFINITY;
        };
    reach = Double.isFinite(separation) ? distanceAt(FAINT / DIMMING) - distanceAt(FAINT) : 0;
  }

  Radial radial() {
    return radial;
  }

  /** Whether distance bounds the correlation. */
  boolean falls() {
    return falls;
  }

  /** The greatest correlation at this distance or beyond. */
  double bound(double distance) {
    if (!falls) {
      return Double.POSITIVE_INFINITY;
    }
    double[] value = {distance * distance};
    radial.apply(1, value, 0);
    return value[0];
  }

  /**
   * Whether the block between two clusters is smooth, and no entry that matters can hide from their
   * landmarks. Where clusters are wide beside the range, two close points could.
   */
  boolean isSmooth(Cluster a, Cluster b) {
    return Double.isFinite(separation)
        && a.gap(b) >= separation * Math.min(a.diameter(), b.diameter())
        && Math.max(a.landmarks().radius(), b.landmarks().radius()) <= reach;
  }

  private double distanceAt(double correlation) {
    double low = 0;
    double high = 1;
    while (bound(high) > correlation) {
      high *= 2;
    }
    for (int step = 0; step < 20; step++) {
      double middle = (low + high) / 2;
      if (bound(middle) > correlation) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }
}
