package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.covariance.CovarianceMatrix;
import dev.tilechol.inputs.covariance.MeasuredPoints;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Transform;
import java.util.Arrays;
import java.util.function.Function;

/**
 * Observed values, where they were observed, and the form of their mean.
 *
 * @param values on the model's scale, to which the transform has taken them
 */
@SuppressWarnings("ArrayRecordComponent")
public record ObservedSample(Sites sites, double[] values, Mean mean, Transform transform) {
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

  /** As {@link #matrix}, for one covariance after another. */
  public Function<Covariance, CovarianceMatrix> matrices() {
    var points = new MeasuredPoints(sites.points());
    double[] noise = noise();
    return covariance -> CovarianceMatrix.of(covariance, points, noise);
  }

  /** What takes the log-density of the transformed values to that of the data. */
  public double logJacobian() {
    return switch (transform) {
      case NONE -> 0;
      case LOG -> -Arrays.stream(values).sum();
    };
  }

  ObservedSample select(int[] rows) {
    return new ObservedSample(sites.select(rows), Vectors.pick(values, rows), mean, transform);
  }

  static double[] noiseAt(Sites sites) {
    return sites.noise().orElseGet(() -> new double[sites.size()]);
  }
}
