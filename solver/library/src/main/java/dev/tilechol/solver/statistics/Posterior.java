package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.inputs.matrix.KdOrder;
import dev.tilechol.solver.api.Likelihood;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Factor;
import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.factorization.Projection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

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
  public record WithLikelihood(Posterior posterior, Likelihood likelihood) {}

  /** Factors accurately enough for the likelihood. */
  public static WithLikelihood of(Engine engine, Trend trend, Covariance covariance) {
    var fitted =
        engine.factor(
            trend.sample().matrix(covariance), f -> new Gls(trend, f), Gls::whitenedResidual);
    LabelMeans.check(trend.sample(), covariance, fitted.model());
    var posterior = new Posterior(trend, covariance, fitted.factor(), fitted.model());
    return new WithLikelihood(posterior, posterior.likelihood(fitted.error()));
  }

  /** The kriging mean and standard deviations at each site. */
  public Prediction predict(Sites sites) {
    int count = sites.size();
    double[][] axes = axes(sites);
    List<IntToDoubleFunction> x = trend.columns(sites);
    List<double[]> columns = new ArrayList<>(gls.basis().columns());
    columns.add(gls.whitenedResidual());
    double[] mean = new double[count];
    Embedding embedding = embedding();
    double[] variance = embedding.fieldVariances(sites.points());
    int batch = WorkingMemory.sitesAtOnce(trend.sample().size(), x.size());
    // Neighbours go together, since their covariances with the data compress well.
    int[] order = count <= batch ? IntStream.range(0, count).toArray() : KdOrder.of(axes, batch);
    for (int first = 0; first < count; first += batch) {
      int[] some = Arrays.copyOfRange(order, first, first + Math.min(batch, count - first));
      double[][] part =
          Arrays.stream(axes).map(axis -> Vectors.pick(axis, some)).toArray(double[][]::new);
      Projection projection = factor.project(part, columns.toArray(double[][]::new));
      for (int k = 0; k < some.length; k++) {
        mean[some[k]] = projection.products()[x.size()][k];
        variance[some[k]] = variance(variance[some[k]], projection, k, x, some[k]);
      }
    }
    addTrend(x, gls.beta(), mean);
    double[] noise = ObservedSample.noiseAt(sites);
    double[] nuggets = embedding.nuggets(sites.points());
    return new Prediction(
        mean,
        Vectors.of(i -> Math.sqrt(variance[i]), count),
        Vectors.of(i -> Math.sqrt(variance[i] + nuggets[i] + noise[i]), count),
        trend.sample().transform());
  }

  /** The kriging mean alone, with NaN for the standard deviations. */
  public Prediction predictMean(Sites sites) {
    double[] unknown = Vectors.of(_ -> Double.NaN, sites.size());
    double[] mean = krige(sites, new double[][] {trend.response()})[0];
    return new Prediction(mean, unknown, unknown, trend.sample().transform());
  }

  /** The kriging mean at the sites for each of several responses, as the trend centres them. */
  double[][] krige(Sites sites, double[][] responses) {
    double[][] axes = axes(sites);
    List<IntToDoubleFunction> x = trend.columns(sites);
    double[][] residuals = factor.solveL(responses);
    double[][] betas = new double[responses.length][];
    Arrays.setAll(betas, k -> gls.basis().solve(gls.basis().remove(residuals[k])));
    double[][] means = factor.products(axes, residuals);
    for (int k = 0; k < means.length; k++) {
      addTrend(x, betas[k], means[k]);
    }
    return means;
  }

  /** The field's variance at a site, which is the k-th of the projection. */
  private double variance(
      double prior, Projection projection, int k, List<IntToDoubleFunction> x, int site) {
    // Rounding can take the first part below zero at a place that was observed without noise.
    double variance = Math.max(0, prior - projection.squaredNorms()[k]);
    double[] spread =
        gls.basis().solveTransposed(Vectors.of(j -> x.get(j).applyAsDouble(site), x.size()));
    for (int j = 0; j < spread.length; j++) {
      double miss = spread[j] - projection.products()[j][k];
      variance += miss * miss;
    }
    return variance;
  }

  private double[][] axes(Sites sites) {
    return embedding().axes(sites.points());
  }

  private Embedding embedding() {
    return new Embedding(covariance, trend.sample().sites().points());
  }

  private void addTrend(List<IntToDoubleFunction> x, double[] beta, double[] mean) {
    Trend.addProduct(x, beta, mean);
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
