package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Factor;
import dev.tilechol.solver.factorization.Settings;
import dev.tilechol.solver.statistics.Gls;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.Vectors;
import dev.tilechol.solver.statistics.fit.LikelihoodMethod.Trial;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The likelihood itself, from a factorization.
 *
 * <p>Its weights are α = A⁻¹ r. A step that changes A by D changes them by d = -P D α, where P
 * projects the trend out of A⁻¹. Since P A P = P, the average information αᵀDᵢ P Dⱼ α / 2 is dᵢᵀ A
 * dⱼ / 2. So the factorizations that give the gradient give it too, with one product.
 */
record FactoredLikelihood(Engine engine, Trend trend, ParameterSpace space)
    implements LikelihoodMethod {
  @Override
  public boolean isApproximate() {
    return false;
  }

  @Override
  public String name() {
    return trend.sample().size() + " rows";
  }

  /**
   * Far above the factorization's error, which grows with the size and with what the user allows,
   * and yet where the likelihood is still quadratic.
   */
  @Override
  public double differenceLength() {
    Settings settings = engine.settings();
    double least = settings.tolerance().isPresent() ? 0.15 : 0.02;
    double looseness = Math.sqrt(Math.clamp(settings.goal() / Settings.DEFAULT_ACCURACY, 1, 9));
    return looseness * Math.clamp(trend.sample().size() * 4e-5, least, 0.35);
  }

  @Override
  public Optional<Trial> trial(Covariance covariance) {
    var floor = new EigenvalueFloor(space, covariance);
    double tolerance =
        engine.settings().tolerance().orElse(Math.clamp(1e-4 * floor.guess(), 1e-13, 1e-8));
    try {
      return engine.trial(
          trend.sample().matrix(covariance),
          tolerance,
          factor ->
              floor.isSafe() || !factor.isNearlySingular()
                  ? Optional.of(new FactoredTrial(factor, new Gls(trend, factor).corrected(factor)))
                  : Optional.empty());
    } catch (NotPositiveDefiniteException _) {
      // The search steps back from such a point, as from any that is less likely.
      return Optional.empty();
    }
  }

  private record FactoredTrial(Factor factor, Gls gls) implements Trial {
    @Override
    public double[] weights(double scale) {
      return Vectors.standardized(factor.solveLTransposed(gls.whitenedResidual()), 0, scale);
    }

    @Override
    public double[][] multiply(double[][] columns, double scale) {
      return Stream.of(factor.multiplyRoughly(columns))
          .map(image -> Vectors.scaled(scale, image))
          .toArray(double[][]::new);
    }

    @Override
    public void close() {
      factor.close();
    }
  }
}
