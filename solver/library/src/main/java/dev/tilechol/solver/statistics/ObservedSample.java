package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Sites;

/** Observed values, where they were observed, and the form of their mean. */
@SuppressWarnings("ArrayRecordComponent")
public record ObservedSample(Sites sites, double[] values, Mean mean) {
  /** The number of observations. */
  public int size() {
    return values.length;
  }

  /** Each observation's noise variance, without the nugget. */
  public double[] noise() {
    return noiseAt(sites);
  }

  /** The covariance matrix of the observations. */
  public SymmetricMatrix matrix(Covariance covariance) {
    return covariance.over(sites.points(), noise());
  }

  ObservedSample select(int[] rows) {
    return new ObservedSample(sites.select(rows), Vectors.pick(values, rows), mean);
  }

  static double[] noiseAt(Sites sites) {
    return sites.noise().orElseGet(() -> new double[sites.size()]);
  }
}
