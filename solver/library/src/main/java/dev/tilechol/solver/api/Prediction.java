package dev.tilechol.solver.api;

import dev.tilechol.solver.statistics.Forecast;

/** The kriging answer at each site, in the order of the sites. Every method returns a copy. */
public final class Prediction {
  private final Forecast forecast;

  Prediction(Forecast forecast) {
    this.forecast = forecast;
  }

  /** The best linear unbiased prediction. */
  public double[] mean() {
    return forecast.mean().clone();
  }

  /** The standard deviation of the field about that mean, with the trend's uncertainty. */
  public double[] sdField() {
    return forecast.sdField().clone();
  }

  /** The standard deviation of a new observation: the field's, with the nugget and noise. */
  public double[] sdObservation() {
    return forecast.sdObservation().clone();
  }

  /** Scores against one observed value for each site. A site with NaN on either side is skipped. */
  public Scores score(double[] observed) {
    return forecast.score(observed);
  }
}
