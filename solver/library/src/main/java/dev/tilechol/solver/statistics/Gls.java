package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Coefficient;
import dev.tilechol.solver.engine.Factor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Generalized least squares: with A = L Lᵀ, the ordinary kind for L⁻¹z on L⁻¹X = Q R. */
public final class Gls {
  private static final double LOG_TWO_PI = 1.8378770664093453;

  private final Trend trend;
  private final double logDeterminant;
  private final ColumnQr basis = new ColumnQr();
  private final double[] residual;
  private final double[] beta;
  private double quadraticForm;

  /** Fits the trend, given the factor of its sample's covariance matrix. */
  public Gls(Trend trend, Cholesky factor) {
    this(trend, factor.logDeterminant(), factor.solveL(columns(trend)));
  }

  /** The same, given log det A and L⁻¹ times the trend's {@link #columns}, which it overwrites. */
  public Gls(Trend trend, double logDeterminant, double[][] whitened) {
    this.trend = trend;
    this.logDeterminant = logDeterminant;
    int p = trend.size();
    for (int j = 0; j < p; j++) {
      basis.add(whitened[j]);
    }
    residual = whitened[p];
    beta = basis.solve(basis.remove(residual));
    quadraticForm = Vectors.dot(residual, residual);
    if (!Double.isFinite(quadraticForm)) {
      throw BadInputException.of(
          "the likelihood overflows: the values are too large for this variance. Rescale them");
    }
  }

  /** Those of X, and then z. */
  public static double[][] columns(Trend trend) {
    Stream<double[]> x =
        trend.columns(trend.sample().sites()).stream()
            .map(column -> Vectors.of(column, trend.sample().size()));
    return Stream.concat(x, Stream.of(trend.response())).toArray(double[][]::new);
  }

  /** Takes the quadratic form from that of the factor to that of the true matrix. Returns this. */
  public Gls corrected(Factor factor) {
    quadraticForm += factor.quadraticCorrection(residual);
    return this;
  }

  /** rᵀA⁻¹r, where r = z - Xβ. */
  public double quadraticForm() {
    return quadraticForm;
  }

  /** The number of observations, less the trend's columns when the likelihood is restricted. */
  public int degreesOfFreedom(boolean restricted) {
    return residual.length - (restricted ? trend.size() : 0);
  }

  /** The log-likelihood, restricted or not, if the covariance were {@code scale} times A. */
  public double logLikelihood(boolean restricted, double scale) {
    double logGram = restricted ? basis.logGramDeterminant() + trend.logGramExcess() : 0;
    double constant = degreesOfFreedom(restricted) * (LOG_TWO_PI + StrictMath.log(scale));
    return trend.sample().logJacobian()
        - (constant + logDeterminant + logGram + quadraticForm / scale) / 2;
  }

  /** The coefficients of the columns as the user gave them. */
  public List<Coefficient> coefficients() {
    List<Coefficient> coefficients = new ArrayList<>();
    for (int j = 0; j < beta.length; j++) {
      double[] weights = trend.allColumns().unscaling(j);
      double estimate = Vectors.dot(weights, beta) + (j == 0 ? trend.offset() : 0);
      double[] spread = basis.solveTransposed(weights);
      coefficients.add(
          new Coefficient(
              trend.allColumns().name(j), estimate, Math.sqrt(Vectors.dot(spread, spread))));
    }
    return List.copyOf(coefficients);
  }

  /** r = z - Xβ. */
  public double[] residuals() {
    double[] r = trend.response();
    Trend.addProduct(
        trend.columns(trend.sample().sites()), Arrays.stream(beta).map(b -> -b).toArray(), r);
    return r;
  }

  /** L⁻¹ r. */
  public double[] whitenedResidual() {
    return residual;
  }

  /** The coefficients of the scaled columns. */
  double[] beta() {
    return beta;
  }

  ColumnQr basis() {
    return basis;
  }
}
