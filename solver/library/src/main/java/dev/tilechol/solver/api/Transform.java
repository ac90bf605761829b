package dev.tilechol.solver.api;

/** What takes values from the data's units to the scale on which they are Gaussian. */
public enum Transform {
  /** The values are modelled as they are. */
  NONE,

  /** Their natural logarithm is modelled, so they must be positive. */
  LOG;

  /** Whether the value has a place on the model's scale. NaN, a missing value, has. */
  public boolean admits(double value) {
    return this == NONE || !(value <= 0);
  }

  /** A value in the data's units, on the model's scale. */
  public double apply(double value) {
    return this == LOG ? StrictMath.log(value) : value;
  }

  /** A value on the model's scale, in the data's units. */
  public double invert(double modelled) {
    return this == LOG ? StrictMath.exp(modelled) : modelled;
  }
}
