package dev.tilechol.inputs.api;

/** Makes covariances of the {@linkplain Kernel#MATERN Matérn} family. */
public final class Matern {
  private Matern() {}

  /**
   * The Matérn covariance, with no nugget. Distance is divided by the range alone, with no factor
   * that depends on the smoothness.
   *
   * @throws BadInputException unless all three are positive and finite
   */
  public static Covariance of(double variance, double range, double smoothness) {
    return Covariance.of(Kernel.MATERN, variance, range).withSmoothness(smoothness);
  }
}
