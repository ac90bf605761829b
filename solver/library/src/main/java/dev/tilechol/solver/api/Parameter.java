package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.CovarianceParameter;

/** A parameter of one kernel. In a formula it stands for all parameters of its kind. */
public enum Parameter {
  /** The variance of the field. */
  VARIANCE,
  /** The range. */
  RANGE,
  /** The smoothness of a Matérn kernel, which is sought from 0.05 to 50. */
  SMOOTHNESS,
  /** The nugget. */
  NUGGET,
  /** The ratio of the anisotropy. It is estimated or fixed together with the angle. */
  ANISOTROPY_RATIO,
  /** The direction of the anisotropy, in degrees from 0 to 180. */
  ANISOTROPY_ANGLE,
  /** The distance that one unit of time counts as. */
  TIME_SCALE;

  boolean isKindOf(CovarianceParameter parameter) {
    return name().equals(parameter.kind().name());
  }

  /** This parameter's value in a covariance that is one kernel. */
  public double in(Covariance covariance) {
    return switch (this) {
      case VARIANCE -> covariance.variance();
      case RANGE -> covariance.range();
      case SMOOTHNESS -> covariance.smoothness();
      case NUGGET -> covariance.nugget();
      case ANISOTROPY_RATIO -> covariance.anisotropyRatio();
      case ANISOTROPY_ANGLE -> covariance.anisotropyAngle();
      case TIME_SCALE -> covariance.timeScale();
    };
  }
}
