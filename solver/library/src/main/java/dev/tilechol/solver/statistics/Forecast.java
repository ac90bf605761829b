package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.solver.api.Scores;
import org.apache.commons.numbers.gamma.Erf;

/** A normal distribution at each site. */
@SuppressWarnings("ArrayRecordComponent")
public record Forecast(double[] mean, double[] sdField, double[] sdObservation) {
  /** The 97.5% point of the standard normal distribution. */
  private static final double HALF_WIDTH = 1.959963984540054;

  /** 2 / α for an interval that should miss with probability α. */
  private static final double MISS_PENALTY = 2 / 0.05;

  /** The scores of Gneiting and Raftery (2007), over the sites where neither side is NaN. */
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
