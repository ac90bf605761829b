package dev.tilechol.inputs.covariance;

import dev.tilechol.inputs.api.CovarianceFactor;
import dev.tilechol.inputs.api.CovarianceTerm;
import dev.tilechol.inputs.api.FactorKind;
import dev.tilechol.inputs.api.ParameterKind;
import dev.tilechol.inputs.matrix.Correlation;
import dev.tilechol.inputs.matrix.FormulaCorrelation;
import dev.tilechol.inputs.matrix.LabelTable;
import dev.tilechol.inputs.matrix.ProductTerm;
import dev.tilechol.inputs.matrix.RadialCorrelation;
import dev.tilechol.inputs.matrix.RadialFactor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gives each coordinate of a formula one axis, in the shortest range that any factor has for it.
 * Trees cut the widest axis, so that is the one along which the field changes most.
 *
 * <p>Labels and phases mostly add only a low rank to a tile, and cutting along them would part
 * neighbours. Their axes come last, and are {@linkplain FormulaCorrelation#CARRIED carried}.
 */
final class AxisLayout {
  /**
   * Groups that nothing rough connects lie this many ranges apart, so that trees part them first.
   */
  private static final double APART = 0x1p20;

  private final List<CovarianceTerm> terms;
  private final Map<CovarianceFactor, List<FactorAxis>> byFactor = new HashMap<>();
  private final List<FactorAxis> axes;
  private final Map<Coordinate, Double> magnifications = new HashMap<>();

  /** Whether a last axis tells each point's standard deviation. */
  private final boolean hasDeviations;

  /** For the terms of the field. */
  AxisLayout(List<CovarianceTerm> terms, MeasuredPoints reference) {
    this.terms = terms;
    Map<Coordinate, FactorAxis> shortest = new LinkedHashMap<>();
    for (CovarianceTerm term : terms) {
      for (CovarianceFactor factor : term.factors()) {
        for (FactorAxis axis : byFactor.computeIfAbsent(factor, f -> FactorAxis.of(f, reference))) {
          shortest.merge(axis.coordinate(), axis, (a, b) -> b.rate() > a.rate() ? b : a);
        }
      }
    }
    shortest.keySet().forEach(key -> magnifications.put(key, magnification(key)));
    axes = shortest.values().stream().sorted(Comparator.comparing(this::isCarried)).toList();
    hasDeviations = terms.stream().anyMatch(term -> term.byLabel().isPresent());
  }

  double[][] axes(MeasuredPoints points, Function<MeasuredPoints, double[]> deviations) {
    List<double[]> all = new ArrayList<>();
    for (FactorAxis axis : axes) {
      double by = magnificationOf(axis);
      all.add(Arrays.stream(axis.at(points)).map(x -> by * x).toArray());
    }
    if (hasDeviations) {
      all.add(
          Arrays.stream(deviations.apply(points))
              .map(s -> FormulaCorrelation.CARRIED / s)
              .toArray());
    }
    return all.toArray(double[][]::new);
  }

  /** A kernel that stands alone needs no formula around it. */
  Correlation correlation(double variance) {
    List<CovarianceFactor> first = terms.getFirst().factors();
    if (terms.size() == 1 && first.size() == 1 && first.getFirst().kind().isKernel()) {
      return shape(first.getFirst());
    }
    return new FormulaCorrelation(
        terms.stream().map(term -> product(term, term.variance() / variance)).toList(),
        (int) axes.stream().filter(axis -> !isCarried(axis)).count(),
        hasDeviations ? axes.size() : -1);
  }

  private double magnification(Coordinate coordinate) {
    boolean counts =
        switch (coordinate) {
          case Coordinate.Plain _, Coordinate.OnGlobe _, Coordinate.Turned _ -> true;
          // A phase multiplies a kernel's rank, unless the tree follows it or the time itself.
          case Coordinate.OnCircle circle ->
              terms.stream().noneMatch(term -> reads(term, circle.time()))
                  && terms.stream()
                      .anyMatch(term -> reads(term, circle) && kernels(term).findAny().isPresent());
          case Coordinate.Label label -> {
            List<CovarianceTerm> rough =
                terms.stream()
                    .filter(term -> kernels(term).anyMatch(kind -> kind != FactorKind.GAUSSIAN))
                    .toList();
            yield label.open()
                && !rough.isEmpty()
                && rough.stream().allMatch(term -> reads(term, label));
          }
        };
    return !counts
        ? FormulaCorrelation.CARRIED
        : coordinate instanceof Coordinate.Label ? APART : 1;
  }

  private boolean reads(CovarianceTerm term, Coordinate coordinate) {
    return term.factors().stream()
        .flatMap(factor -> axesOf(factor).stream())
        .anyMatch(axis -> axis.coordinate().equals(coordinate));
  }

  private static Stream<FactorKind> kernels(CovarianceTerm term) {
    return term.factors().stream().map(CovarianceFactor::kind).filter(FactorKind::isKernel);
  }

  private ProductTerm product(CovarianceTerm term, double share) {
    List<RadialFactor> factors = new ArrayList<>();
    LabelTable table = null;
    for (CovarianceFactor factor : term.factors()) {
      List<FactorAxis> own = axesOf(factor);
      if (factor.kind() == FactorKind.COREGION) {
        table = new LabelTable(indexOf(own.getFirst()), covariances(factor));
      } else {
        int[] indices = own.stream().mapToInt(this::indexOf).toArray();
        double[] scales = own.stream().mapToDouble(this::scaleOf).toArray();
        factors.add(
            new RadialFactor(shape(factor), indices, scales, factor.kind() == FactorKind.GROUP));
      }
    }
    return new ProductTerm(share, factors, table);
  }

  /** Divided by the greatest variance. */
  private static double[][] covariances(CovarianceFactor factor) {
    List<Double> sd = factor.values(ParameterKind.SD);
    double most = Collections.max(sd);
    double[][] table = new double[sd.size()][sd.size()];
    for (int a = 0; a < table.length; a++) {
      for (int b = 0; b < table.length; b++) {
        table[a][b] = (sd.get(a) / most) * (sd.get(b) / most) * factor.correlation(a, b);
      }
    }
    return table;
  }

  private static RadialCorrelation shape(CovarianceFactor factor) {
    return switch (factor.kind()) {
      case MATERN ->
          factor.smoothness() == 0.5
              ? RadialCorrelation.exponential()
              : RadialCorrelation.matern(factor.smoothness(), factor.correlation());
      case EXPONENTIAL -> RadialCorrelation.exponential();
      case GAUSSIAN, PERIODIC -> RadialCorrelation.gaussian();
      // Different labels lie 1 or more apart, where this is 0.
      case WENDLAND, GROUP -> RadialCorrelation.wendland();
      case SPHERICAL -> RadialCorrelation.spherical();
      case CUSTOM -> RadialCorrelation.custom(factor.correlation());
      case COREGION, WHITE -> throw new IllegalArgumentException(factor + " is not radial");
    };
  }

  private List<FactorAxis> axesOf(CovarianceFactor factor) {
    return byFactor.getOrDefault(factor, List.of());
  }

  private int indexOf(FactorAxis own) {
    return axes.stream().map(FactorAxis::coordinate).toList().indexOf(own.coordinate());
  }

  /** What turns the shared axis into a factor's own. */
  private double scaleOf(FactorAxis own) {
    double shared = axes.get(indexOf(own)).rate();
    return (own.rate() == shared ? 1 : own.rate() / shared) / magnificationOf(own);
  }

  private double magnificationOf(FactorAxis axis) {
    return magnifications.getOrDefault(axis.coordinate(), 1.0);
  }

  private boolean isCarried(FactorAxis axis) {
    return magnificationOf(axis) == FormulaCorrelation.CARRIED;
  }
}
