package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.Parameter;
import dev.tilechol.solver.statistics.Vectors;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * What the end of a search says about the parameters: which lie at a bound, and how sure they are.
 */
final class ParameterUncertainty {
  /** Below this curvature a coordinate's standard error spans two orders of magnitude. */
  static final double FLAT = 0.05;

  private final ParameterSpace space;
  private final ProfileLikelihood likelihood;
  private final TrustRegionSearch search;
  private double[] x;

  /**
   * A search only nears a zero nugget, and stops anywhere on a plateau. So where a bound is as
   * likely as the end of the search, to within the tolerance, the estimate is that bound.
   */
  ParameterUncertainty(
      ParameterSpace space,
      ProfileLikelihood likelihood,
      TrustRegionSearch search,
      double tolerance) {
    this.space = space;
    this.likelihood = likelihood;
    this.search = search;
    x = search.position();
    double enough = likelihood.applyAsDouble(x) - tolerance;
    for (int i = 0; i < x.length; i++) {
      for (double bound : plausibleBounds(i)) {
        double[] moved = x.clone();
        moved[i] = bound;
        if (likelihood.applyAsDouble(moved) >= enough) {
          x = moved;
          break;
        }
      }
    }
  }

  private double[] plausibleBounds(int i) {
    double curvature = Math.abs(search.model().curvature()[i][i]);
    if (space.parameters().get(i) == Parameter.NUGGET) {
      if (curvature < FLAT) {
        return new double[] {0, space.upper()[i]};
      }
      return curvature * x[i] * x[i] < 1 ? new double[] {0} : new double[0];
    }
    return curvature < FLAT && !isAtBound(i)
        ? new double[] {space.lower()[i], space.upper()[i]}
        : new double[0];
  }

  Covariance covariance() {
    return likelihood.covariance(x);
  }

  List<Parameter> atBound() {
    Set<Parameter> found = EnumSet.noneOf(Parameter.class);
    for (int i = 0; i < x.length; i++) {
      if (isAtBound(i)) {
        Parameter parameter = space.parameters().get(i);
        // The nugget is measured against the field, so at its upper bound the field has vanished.
        boolean noField = parameter == Parameter.NUGGET && x[i] != 0 && space.isProfiled();
        boolean isAngle = parameter == Parameter.ANISOTROPY_ANGLE;
        found.add(noField ? Parameter.VARIANCE : isAngle ? Parameter.ANISOTROPY_RATIO : parameter);
      }
    }
    return List.copyOf(found);
  }

  /**
   * By the delta method, from the measured curvature H: a parameter with gradient j has variance
   * jᵀH⁻¹j. A profiled scale s is uncorrelated with the coordinates once its own dependence on them
   * is in j, and log s has variance 2 / (degrees of freedom).
   */
  Map<Parameter, Double> standardErrors(
      FitOptions options, int degreesOfFreedom, Consumer<String> warnings) {
    int[] free = IntStream.range(0, x.length).filter(i -> !isAtBound(i)).toArray();
    Quadratic.Eigenpair[] axes = search.model().restrictedTo(free).axes();
    if (Arrays.stream(axes).anyMatch(axis -> axis.curvature() < FLAT / 100)) {
      warnings.accept(
          "the data cannot tell some parameters apart, so there are no standard errors");
      return Map.of();
    }
    Map<Parameter, Double> errors = new EnumMap<>(Parameter.class);
    Covariance estimate = covariance();
    for (Parameter parameter : Parameter.values()) {
      if (options.estimates(parameter) && !atBound().contains(parameter)) {
        double[] gradient =
            search.stencil().gradient(at -> change(parameter, estimate, likelihood.covariance(at)));
        double variance = 0;
        for (Quadratic.Eigenpair axis : axes) {
          double slope = Vectors.dot(Vectors.pick(gradient, free), axis.direction());
          variance += slope * slope / axis.curvature();
        }
        if (space.isProfiled()
            && (parameter == Parameter.VARIANCE || parameter == Parameter.NUGGET)) {
          variance += 2 * parameter.in(estimate) * parameter.in(estimate) / degreesOfFreedom;
        }
        errors.put(parameter, Math.sqrt(variance));
      }
    }
    return Collections.unmodifiableMap(errors);
  }

  private boolean isAtBound(int i) {
    return x[i] == space.lower()[i]
        || x[i] == space.upper()[i]
        || (x[i] == 0 && space.parameters().get(i) == Parameter.NUGGET);
  }

  private static double change(Parameter parameter, Covariance from, Covariance to) {
    double change = parameter.in(to) - parameter.in(from);
    return parameter == Parameter.ANISOTROPY_ANGLE ? Math.IEEEremainder(change, 180) : change;
  }
}
