package dev.tilechol.inputs.covariance;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.CovarianceMatrixFactory;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;

/** Makes covariance matrices that know their points, so that the solver can use the geometry. */
public final class EmbeddedMatrixFactory implements CovarianceMatrixFactory {
  /** For the service loader. */
  public EmbeddedMatrixFactory() {}

  @Override
  public SymmetricMatrix over(Covariance covariance, Points points, double[] noise) {
    return CovarianceMatrix.of(covariance, new MeasuredPoints(points), noise);
  }
}
