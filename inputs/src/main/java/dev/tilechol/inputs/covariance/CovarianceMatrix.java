package dev.tilechol.inputs.covariance;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.matrix.Correlation;
import dev.tilechol.inputs.matrix.FormulaCorrelation;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.inputs.matrix.RadialCorrelation;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A covariance over points: the matrix whose geometry the solver can use. */
public final class CovarianceMatrix implements SymmetricMatrix {
  private final PointCovariance geometry;

  /** That of one kernel, which is exact where its table is not. */
  private final @Nullable DoubleUnaryOperator kernel;

  private CovarianceMatrix(PointCovariance geometry, @Nullable DoubleUnaryOperator kernel) {
    this.geometry = geometry;
    this.kernel = kernel;
  }

  /** The matrix with the nugget and each row's noise variance on its diagonal. */
  public static CovarianceMatrix of(
      Covariance covariance, MeasuredPoints measured, double[] noise) {
    Points points = measured.points();
    checkNoise(noise, points.size());
    var embedding = new Embedding(covariance, measured);
    double variance = embedding.covariance().variance();
    double[] addition = embedding.nuggets(points);
    for (int i = 0; i < noise.length; i++) {
      addition[i] += noise[i];
      if (Double.isInfinite(variance + addition[i])) {
        throw BadInputException.inParameter("variance", "overflows once the nugget is added");
      }
    }
    Correlation correlation = embedding.correlation();
    return new CovarianceMatrix(
        new PointCovariance(embedding.axes(points), correlation, variance, addition),
        correlation instanceof RadialCorrelation
            ? embedding.fieldTerms().getFirst().factors().getFirst().correlation()
            : null);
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
    return geometry;
  }

  @Override
  public int size() {
    return geometry.size();
  }

  @Override
  public double get(int i, int j) {
    if (i == j) {
      return geometry.variance(i) + geometry.diagonal()[i];
    }
    if (kernel == null) {
      return geometry.variance()
          * ((FormulaCorrelation) geometry.correlation()).sumAt(geometry.axes(), i, j);
    }
    double squared = Embedding.squaredDistance(geometry.axes(), i, j);
    return geometry.variance() * kernel.applyAsDouble(Math.sqrt(squared));
  }
}
