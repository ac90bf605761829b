package dev.tilechol.inputs.covariance;

import dev.tilechol.inputs.matrix.Correlation;
import dev.tilechol.inputs.matrix.MaternCorrelation;
import dev.tilechol.inputs.matrix.RadialCorrelation;

/** Reads the names by which saved factors know their correlation. */
public final class CorrelationText {
  private static final String MATERN = "matern ";

  private CorrelationText() {}

  /**
   * The correlation with this {@link Correlation#name}.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static Correlation parse(String text) {
    if (text.startsWith(MATERN)) {
      double smoothness = Double.parseDouble(text.substring(MATERN.length()));
      return RadialCorrelation.matern(smoothness, new MaternCorrelation(smoothness));
    }
    return switch (text) {
      case "exponential" -> RadialCorrelation.exponential();
      case "gaussian" -> RadialCorrelation.gaussian();
      case "wendland" -> RadialCorrelation.wendland();
      default -> throw new IllegalArgumentException("there is no correlation " + text);
    };
  }
}
