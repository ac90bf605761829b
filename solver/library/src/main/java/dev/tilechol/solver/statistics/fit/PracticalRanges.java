package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.inputs.api.ParameterKind;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** The distances at which the correlations of a covariance's kernels fall to 0.05. */
final class PracticalRanges {
  private static final double CORRELATION = 0.05;

  private PracticalRanges() {}

  /** By the name of each range; infinite for a custom kernel that never falls so far. */
  static Map<String, Double> of(Covariance covariance) {
    Map<String, Double> distances = new LinkedHashMap<>();
    for (CovarianceParameter p : covariance.parameters()) {
      if (p.kind() == ParameterKind.RANGE) {
        DoubleUnaryOperator kernel = FreeParameters.factor(covariance, p).correlation();
        distances.put(p.name(), p.value() * inRanges(kernel));
      }
    }
    return Collections.unmodifiableMap(distances);
  }

  /** Short strides find the first crossing of a kernel that oscillates. */
  private static double inRanges(DoubleUnaryOperator kernel) {
    double low = 0;
    double high = 0.01;
    while (kernel.applyAsDouble(high) > CORRELATION) {
      low = high;
      high *= 1.2;
      if (high > 1e12) {
        return Double.POSITIVE_INFINITY;
      }
    }
    for (int halving = 0; halving < 50; halving++) {
      double middle = (low + high) / 2;
      if (kernel.applyAsDouble(middle) > CORRELATION) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }
}
