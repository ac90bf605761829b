package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.solver.api.Likelihood;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Factor;
import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.factorization.Projection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A process given its observations. At a site with trend row x and covariances c with the data, and
 * with k = L⁻¹c, universal kriging gives
 *
 * <pre>
 *   mean     = xᵀβ + kᵀL⁻¹(z - Xβ)
 *   variance = V - kᵀk + |R⁻ᵀx - Qᵀk|²
 * </pre>
 */
public record Posterior(Trend trend, Covariance covariance, Factor factor, Gls gls) {

  /** A posterior whose factor is accurate enough for its likelihood, and that likelihood. */
  public record Checked(Posterior posterior, Likelihood likelihood) {}

  /** Factors accurately enough for the likelihood. */
  public static Checked of(Engine engine, Trend trend, Covariance covariance) {
    var fitted =
        engine.factor(
            trend.sample().matrix(covariance), f -> new Gls(trend, f), Gls::whitenedResidual);
    var posterior = new Posterior(trend, covariance, fitted.factor(), fitted.model());
    return new Checked(posterior, posterior.likelihood(fitted.error()));
  }

  /** The kriging mean and standard deviations at each site. */
  public Forecast predict(Design sites) {
    double[][] axes = axes(sites);
    double[][] x = trend.columns(sites);
    List<double[]> columns = new ArrayList<>(gls.basis().columns());
    columns.add(gls.whitenedResidual());
    Projection projection = factor.project(axes, columns.toArray(double[][]::new));
    double[][] products = projection.products();
    double[] mean = products[x.length];
    addTrend(x, gls.beta(), mean);
    double[] sdField = new double[sites.size()];
    double[] sdObservation = new double[sites.size()];
    double[] row = new double[x.length];
    for (int i = 0; i < sites.size(); i++) {
      // Rounding can take the first part below zero at a place that was observed without noise.
      double variance = Math.max(0, covariance.variance() - projection.squaredNorms()[i]);
      for (int j = 0; j < x.length; j++) {
        row[j] = x[j][i];
      }
      double[] spread = gls.basis().solveTransposed(row);
      for (int j = 0; j < x.length; j++) {
        variance += (spread[j] - products[j][i]) * (spread[j] - products[j][i]);
      }
      sdField[i] = Math.sqrt(variance);
      sdObservation[i] = Math.sqrt(variance + covariance.nugget() + sites.noise()[i]);
    }
    return new Forecast(mean, sdField, sdObservation);
  }

  /** The kriging mean alone, with NaN for the standard deviations. */
  public Forecast predictMean(Design sites) {
    double[] unknown = new double[sites.size()];
    Arrays.fill(unknown, Double.NaN);
    return new Forecast(krige(sites, new double[][] {trend.response()})[0], unknown, unknown);
  }

  /** The kriging mean at the sites for each of several responses, as the trend centres them. */
  double[][] krige(Design sites, double[][] responses) {
    double[][] x = trend.columns(sites);
    double[][] residuals = factor.solveL(responses);
    double[][] betas = new double[responses.length][];
    Arrays.setAll(betas, k -> gls.basis().solve(gls.basis().remove(residuals[k])));
    double[][] means = factor.products(axes(sites), residuals);
    for (int k = 0; k < means.length; k++) {
      addTrend(x, betas[k], means[k]);
    }
    return means;
  }

  private double[][] axes(Design sites) {
    return new Embedding(covariance, trend.sample().design().points()).axes(sites.points());
  }

  private void addTrend(double[][] x, double[] beta, double[] mean) {
    for (int j = 0; j < x.length; j++) {
      Vectors.addScaled(beta[j], x[j], mean);
    }
    Arrays.setAll(mean, i -> mean[i] + trend.offset());
  }

  private Likelihood likelihood(LikelihoodError error) {
    double correction = error.quadraticCorrection();
    return new Likelihood(
        gls.logLikelihood(false, 1) - correction / 2,
        trend.size() == 0
            ? OptionalDouble.empty()
            : OptionalDouble.of(gls.logLikelihood(true, 1) - correction / 2),
        factor.logDeterminant(),
        gls.quadraticForm() + correction,
        error.total());
  }
}
