package dev.tilechol.inputs.covariance;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.matrix.Correlation;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.inputs.matrix.RadialCorrelation;
import java.util.function.DoubleUnaryOperator;

/** A covariance over points: the matrix whose geometry the solver can use. */
public final class CovarianceMatrix implements SymmetricMatrix {
  private final Covariance covariance;
  private final DoubleUnaryOperator correlation;
  private final double[][] axes;
  private final double[] diagonalAddition;

  private CovarianceMatrix(Covariance covariance, double[][] axes, double[] diagonalAddition) {
    this.covariance = covariance;
    this.correlation = covariance.correlation();
    this.axes = axes;
    this.diagonalAddition = diagonalAddition;
  }

  /** The matrix with the nugget and each row's noise variance on its diagonal. */
  public static CovarianceMatrix of(Covariance covariance, Points points, double[] noise) {
    checkNoise(noise, points.size());
    double[] addition = new double[noise.length];
    for (int i = 0; i < noise.length; i++) {
      addition[i] = covariance.nugget() + noise[i];
      if (Double.isInfinite(covariance.variance() + addition[i])) {
        throw BadInputException.inParameter("variance", "overflows once the nugget is added");
      }
    }
    return new CovarianceMatrix(
        covariance, new Embedding(covariance, points).axes(points), addition);
  }

  /** Refuses anything but one finite variance, zero or more, for each of {@code size} points. */
  public static void checkNoise(double[] noise, int size) {
    if (noise.length != size) {
      throw BadInputException.inParameter(
          "noise", "must have " + size + " variances, one for each point, not " + noise.length);
    }
    for (int i = 0; i < size; i++) {
      if (!(noise[i] >= 0 && Double.isFinite(noise[i]))) {
        throw BadInputException.inParameter(
            "noise", "must be zero or more, and finite, but index " + i + " holds " + noise[i]);
      }
    }
  }

  /** The matrix as the solver turns it into tiles. */
  public PointCovariance geometry() {
    Correlation shape =
        switch (covariance.kernel()) {
          case MATERN ->
              covariance.smoothness() == 0.5
                  ? RadialCorrelation.exponential()
                  : RadialCorrelation.matern(covariance.smoothness(), correlation);
          case EXPONENTIAL -> RadialCorrelation.exponential();
          case GAUSSIAN -> RadialCorrelation.gaussian();
          case WENDLAND -> RadialCorrelation.wendland();
          case CUSTOM -> RadialCorrelation.custom(correlation);
        };
    return new PointCovariance(axes, shape, covariance.variance(), diagonalAddition);
  }

  @Override
  public int size() {
    return diagonalAddition.length;
  }

  @Override
  public double get(int i, int j) {
    if (i == j) {
      return covariance.variance() + diagonalAddition[i];
    }
    double squared = Embedding.squaredDistance(axes, i, j);
    return covariance.variance() * correlation.applyAsDouble(Math.sqrt(squared));
  }
}
