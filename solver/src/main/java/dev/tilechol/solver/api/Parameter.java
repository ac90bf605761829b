package dev.tilechol.solver.api;

/** A parameter of a covariance that a fit can estimate. */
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
  TIME_SCALE
}
