package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.FactorKind;
import dev.tilechol.inputs.api.SymmetricMatrix;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Refuses cokriging with one mean for variables whose levels lie far apart. */
final class LabelMeans {
  /** A mean of residuals varies no more than one of them does, so this many deviations are sure. */
  private static final double MOST_DEVIATIONS = 5;

  private LabelMeans() {}

  static void check(ObservedSample sample, Covariance covariance, Gls gls) {
    covariance.terms().stream()
        .flatMap(term -> term.factors().stream())
        .filter(factor -> factor.kind() == FactorKind.COREGION)
        .map(factor -> factor.columns().getFirst().names().getFirst())
        .distinct()
        .forEach(column -> check(column, sample, sample.matrix(covariance), gls.residuals()));
  }

  private static void check(
      String column, ObservedSample sample, SymmetricMatrix matrix, double[] residuals) {
    List<String> labels = sample.sites().points().labels(column);
    Map<String, Double> offsets =
        IntStream.range(0, residuals.length)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    labels::get,
                    TreeMap::new,
                    Collectors.averagingDouble(i -> residuals[i] / Math.sqrt(matrix.get(i, i)))));
    offsets.forEach(
        (label, offset) -> {
          if (Math.abs(offset) > MOST_DEVIATIONS) {
            throw BadInputException.of(
                "the values of \"%s\" lie %s standard deviations from the mean that they are given. Make \"%s\" a covariate, so that each variable has its own mean"
                    .formatted(label, Math.round(Math.abs(offset)), column));
          }
        });
  }
}
