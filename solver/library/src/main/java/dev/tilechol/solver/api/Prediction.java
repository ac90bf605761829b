package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erfc;

/**
 * The kriging answer at each site, in the order of the sites. Every method returns a copy.
 *
 * <p>The mean and the standard deviations are on the scale of the {@link Transform}. All else is in
 * the data's units.
 */
public final class Prediction {
  /** The 97.5% point of the standard normal distribution. */
  private static final double HALF_WIDTH = 1.959963984540054;

  /** 2 / α for an interval that should miss with probability α. */
  private static final double MISS_PENALTY = 2 / 0.05;

  private static final double ROOT_TWO = Math.sqrt(2);

  private final double[] mean;
  private final double[] sdField;
  private final double[] sdObservation;
  private final Transform transform;

  /** A normal distribution at each site, from arrays of one length, which it copies. */
  public Prediction(double[] mean, double[] sdField, double[] sdObservation) {
    this(mean, sdField, sdObservation, Transform.NONE);
  }

  /** The same for values that are normal once they are transformed. */
  public Prediction(double[] mean, double[] sdField, double[] sdObservation, Transform transform) {
    if (sdField.length != mean.length || sdObservation.length != mean.length) {
      throw BadInputException.of("a prediction needs two standard deviations for each mean");
    }
    this.mean = mean.clone();
    this.sdField = sdField.clone();
    this.sdObservation = sdObservation.clone();
    this.transform = transform;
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

  /** The value that a new observation is as likely to exceed as not. */
  public double[] median() {
    return quantile(0);
  }

  /** The expected value of a new observation: exp(mean + sd² / 2) under the logarithm. */
  public double[] expected() {
    return each(this::expectedAt);
  }

  /** The lower end of a new observation's 95% interval. */
  public double[] lower() {
    return quantile(-HALF_WIDTH);
  }

  /** The upper end of that interval. */
  public double[] upper() {
    return quantile(HALF_WIDTH);
  }

  /**
   * Each observed value, transformed, less the mean, over {@link #sdObservation}. It is NaN where
   * one of those is, or where the prediction has no spread.
   */
  public double[] standardizedErrors(double[] observed) {
    if (observed.length != mean.length) {
      throw BadInputException.of(
          "scores need " + mean.length + " values, one for each site, not " + observed.length);
    }
    Observations.requireAdmitted(transform, observed);
    return each(i -> sdObservation[i] > 0 ? standardized(i, observed[i]) : Double.NaN);
  }

  /** Scores against one observed value for each site. A site with NaN on either side is skipped. */
  public Scores score(double[] observed) {
    double[] z = Arrays.stream(standardizedErrors(observed)).filter(Double::isFinite).toArray();
    int[] sites =
        IntStream.range(0, mean.length).filter(i -> !Double.isNaN(observed[i] - mean[i])).toArray();
    double[] median = median();
    double[] lower = lower();
    double[] upper = upper();
    IntToDoubleFunction miss =
        i -> Math.max(0, Math.max(lower[i] - observed[i], observed[i] - upper[i]));
    double centre = average(Arrays.stream(z));
    double spread = average(Arrays.stream(z).map(error -> square(error - centre)));
    return new Scores(
        sites.length,
        average(sites, i -> Math.abs(observed[i] - median[i])),
        Math.sqrt(average(sites, i -> square(observed[i] - expectedAt(i)))),
        average(sites, i -> crps(i, observed[i])),
        average(sites, i -> upper[i] - lower[i] + MISS_PENALTY * miss.applyAsDouble(i)),
        average(sites, i -> 1 - Math.signum(miss.applyAsDouble(i))),
        centre,
        Math.sqrt(spread * z.length / (z.length - 1)));
  }

  /** The value that lies z standard deviations from the mean. The median needs none. */
  private double[] quantile(double z) {
    return each(i -> transform.invert(z == 0 ? mean[i] : mean[i] + z * sdObservation[i]));
  }

  private double expectedAt(int site) {
    return switch (transform) {
      case NONE -> mean[site];
      case LOG -> StrictMath.exp(mean[site] + square(sdObservation[site]) / 2);
    };
  }

  private double standardized(int site, double value) {
    return (transform.apply(value) - mean[site]) / sdObservation[site];
  }

  /** E|Y - value| - E|Y - Y'| / 2, for independent Y and Y' from the site's distribution. */
  private double crps(int site, double value) {
    double sd = sdObservation[site];
    if (sd == 0) {
      return Math.abs(value - expectedAt(site));
    }
    double z = standardized(site, value);
    double sign = 2 * normalCdf(z) - 1;
    return switch (transform) {
      case NONE ->
          sd * (z * sign + (ROOT_TWO * StrictMath.exp(-z * z / 2) - 1) / Math.sqrt(Math.PI));
      case LOG ->
          value * sign - 2 * expectedAt(site) * (normalCdf(z - sd) - normalCdf(-sd / ROOT_TWO));
    };
  }

  private double[] each(IntToDoubleFunction atSite) {
    return IntStream.range(0, mean.length).mapToDouble(atSite).toArray();
  }

  private static double average(int[] sites, IntToDoubleFunction score) {
    return average(Arrays.stream(sites).mapToDouble(score));
  }

  private static double average(DoubleStream values) {
    return values.average().orElse(Double.NaN);
  }

  private static double normalCdf(double z) {
    return Erfc.value(-z / ROOT_TWO) / 2;
  }

  private static double square(double x) {
    return x * x;
  }
}
