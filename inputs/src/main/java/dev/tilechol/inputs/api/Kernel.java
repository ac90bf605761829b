package dev.tilechol.inputs.api;

/** The shape of a covariance, as a correlation at x = distance / range. */
public enum Kernel {
  /** 2<sup>1-ν</sup> / Γ(ν) x<sup>ν</sup> K<sub>ν</sub>(x), where ν is the smoothness. */
  MATERN,
  /** exp(-x), which is the Matérn correlation at smoothness 0.5. */
  EXPONENTIAL,
  /** exp(-x² / 2). */
  GAUSSIAN,
  /** (1 - x)⁴ (4x + 1) below x = 1 and zero beyond; valid in up to three dimensions. */
  WENDLAND,
  /** 1 - 1.5 x + 0.5 x³ below x = 1 and zero beyond; valid in up to three dimensions. */
  SPHERICAL,
  /** The caller's own function, given to {@link Covariance#custom}. */
  CUSTOM
}
