package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.CovarianceFactor;
import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.inputs.api.CovarianceTerm;
import dev.tilechol.inputs.api.ParameterKind;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** How far a covariance's matrix is from singular, as a share of the field's variance. */
record EigenvalueFloor(ParameterSpace space, Covariance covariance) {
  /** A nugget above this share keeps a matrix far from singular. */
  private static final double SAFE_NUGGET = 1e-12;

  boolean isSafe() {
    return nugget() > SAFE_NUGGET;
  }

  /** At the smallest eigenvalue, from the nugget and the spacing. */
  double guess() {
    Map<Integer, Double> byTerm = new HashMap<>();
    for (CovarianceParameter p : space.parameters().all()) {
      if (p.kind() == ParameterKind.RANGE && p.index() == 0) {
        double roughness = Math.min(0.5, 1 - space.neighbourCorrelation(covariance, p));
        double order = order(FreeParameters.factor(covariance, p));
        byTerm.merge(p.term(), StrictMath.pow(roughness, order), (a, b) -> a * b);
      }
    }
    double fromField =
        byTerm.entrySet().stream()
            .mapToDouble(term -> covariance.terms().get(term.getKey()).variance() * term.getValue())
            .sum();
    return nugget() + 0.01 * fromField / covariance.variance();
  }

  private double nugget() {
    double white =
        covariance.terms().stream()
            .filter(CovarianceTerm::isWhite)
            .flatMap(term -> term.byLabel().stream())
            .mapToDouble(factor -> Collections.min(factor.values(ParameterKind.VARIANCE)))
            .sum();
    return (covariance.nugget() + white) / covariance.variance();
  }

  private static double order(CovarianceFactor kernel) {
    return switch (kernel.kind()) {
      case EXPONENTIAL, SPHERICAL -> 1;
      case MATERN -> Math.max(1, kernel.smoothness());
      case WENDLAND -> 1.5;
      default -> Double.POSITIVE_INFINITY;
    };
  }
}
