package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Mean;

/** Observed values, where they were observed, and the form of their mean. */
@SuppressWarnings("ArrayRecordComponent")
public record Sample(Design design, double[] values, Mean mean) {
  /** The number of observations. */
  public int size() {
    return values.length;
  }

  /** The observations with the given indices. */
  public Sample select(int[] rows) {
    return new Sample(design.select(rows), Vectors.pick(values, rows), mean);
  }

  /** The covariance matrix of the observations. */
  public SymmetricMatrix matrix(Covariance covariance) {
    return covariance.over(design.points(), design.noise());
  }
}
