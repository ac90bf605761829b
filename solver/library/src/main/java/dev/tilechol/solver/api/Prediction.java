package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import org.apache.commons.numbers.gamma.Erf;

/** The kriging answer at each site, in the order of the sites. Every method returns a copy. */
public final class Prediction {
  /** The 97.5% point of the standard normal distribution. */
  private static final double HALF_WIDTH = 1.959963984540054;

  /** 2 / α for an interval that should miss with probability α. */
  private static final double MISS_PENALTY = 2 / 0.05;

  private final double[] mean;
  private final double[] sdField;
  private final double[] sdObservation;

  /** A normal distribution at each site, from arrays of one length, which it copies. */
  public Prediction(double[] mean, double[] sdField, double[] sdObservation) {
    if (sdField.length != mean.length || sdObservation.length != mean.length) {
      throw BadInputException.of("a prediction needs two standard deviations for each mean");
    }
    this.mean = mean.clone();
    this.sdField = sdField.clone();
    this.sdObservation = sdObservation.clone();
  }

  /** The best linear unbiased prediction. */
  public double[] mean() {
    return mean.clone();
  }

  /** The standard deviation of the field about that mean, with the trend's uncertainty. */
  public double[] sdField() {
    return sdField.clone();
  }

  /** The standard deviation of a new observation: the field's, with the nugget and noise. */
  public double[] sdObservation() {
    return sdObservation.clone();
  }

  /** Scores against one observed value for each site. A site with NaN on either side is skipped. */
  public Scores score(double[] observed) {
    if (observed.length != mean.length) {
      throw BadInputException.of(
          "scores need " + mean.length + " values, one for each site, not " + observed.length);
    }
    int count = 0;
    int covered = 0;
    double absolute = 0;
    double squared = 0;
    double crps = 0;
    double interval = 0;
    for (int i = 0; i < mean.length; i++) {
      double error = Math.abs(observed[i] - mean[i]);
      if (Double.isNaN(error)) {
        continue;
      }
      double reach = HALF_WIDTH * sdObservation[i];
      count++;
      covered += error <= reach ? 1 : 0;
      absolute += error;
      squared += error * error;
      crps += crps(error, sdObservation[i]);
      interval += 2 * reach + MISS_PENALTY * Math.max(0, error - reach);
    }
    return new Scores(
        count,
        absolute / count,
        Math.sqrt(squared / count),
        crps / count,
        interval / count,
        Double.isNaN(interval) ? Double.NaN : (double) covered / count);
  }

  private static double crps(double error, double sd) {
    if (sd == 0) {
      return error;
    }
    double z = error / sd;
    double density = StrictMath.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
    return error * Erf.value(z / Math.sqrt(2)) + sd * (2 * density - 1 / Math.sqrt(Math.PI));
  }
}
