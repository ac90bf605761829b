package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.covariance.CovarianceMatrix;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.Gls;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.Vectors;
import dev.tilechol.solver.statistics.fit.LikelihoodMethod.Trial;
import dev.tilechol.solver.vecchia.ConditioningSets;
import dev.tilechol.solver.vecchia.Innovations;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Vecchia's approximation: the product of each row's density given its conditioning set.
 *
 * <p>A row has the standardized error e and the log-deviation s. A step that moves its mean by m
 * deviations has the Fisher information m² + 2 Δs², and that is the expectation of Δe² + Δs². So
 * the weights are all the e and s, and M is twice the identity.
 */
final class VecchiaLikelihood implements LikelihoodMethod {
  private final Engine engine;
  private final Trend trend;
  private final int round;
  private final Function<Covariance, CovarianceMatrix> matrices;
  private final ConditioningSets sets;
  private final double[][] columns;

  /** With the neighbours that a covariance gives the points. A fit numbers these choices. */
  VecchiaLikelihood(Engine engine, Trend trend, Covariance metric, int round) {
    this.engine = engine;
    this.trend = trend;
    this.round = round;
    matrices = trend.sample().matrices();
    sets = engine.conditioningSets(matrices.apply(metric));
    columns = Gls.columns(trend);
  }

  @Override
  public boolean isApproximate() {
    return true;
  }

  @Override
  public String name() {
    return "approximation " + round;
  }

  /** It has no errors but rounding. */
  @Override
  public double differenceLength() {
    return 0.02;
  }

  @Override
  public Optional<Trial> trial(Covariance covariance) {
    return engine
        .innovations(matrices.apply(covariance), sets, columns)
        .map(
            found ->
                new VecchiaTrial(found, new Gls(trend, found.logDeterminant(), found.whitened())));
  }

  private record VecchiaTrial(Innovations innovations, Gls gls) implements Trial {
    @Override
    public double[] weights(double scale) {
      double[] errors = gls.whitenedResidual();
      double[] weights = new double[2 * errors.length];
      double root = Math.sqrt(scale);
      double logRoot = StrictMath.log(root);
      for (int i = 0; i < errors.length; i++) {
        weights[2 * i] = errors[i] / root;
        weights[2 * i + 1] = innovations.logDeviations()[i] + logRoot;
      }
      return weights;
    }

    @Override
    public double[][] multiply(double[][] columns, double scale) {
      return Stream.of(columns).map(column -> Vectors.scaled(2, column)).toArray(double[][]::new);
    }
  }
}
