package dev.tilechol.solver.statistics.fit;

import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_ANGLE;
import static dev.tilechol.inputs.api.ParameterKind.PERIOD;
import static dev.tilechol.inputs.api.ParameterKind.RANGE;
import static dev.tilechol.inputs.api.ParameterKind.TIME_SCALE;
import static dev.tilechol.solver.statistics.fit.FreeParameters.degree;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.solver.statistics.Trend;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;

/** Points from which to search, taken from the data's scales and from what was given. */
final class StartingPoints {
  /** Ranges, as shares of the way from the spacing to the extent. */
  static final List<Double> SHARES = List.of(0.1, 0.35, 0.6, 0.85);

  /** The shortest and longest of several ranges over the same columns, which so start apart. */
  private static final double[][] SPANS = {{0.1, 0.5}, {0.1, 0.9}, {0.35, 0.75}, {0.55, 1}};

  private static final int PERIODS = 4;

  private final ParameterSpace space;
  private final FreeParameters parameters;
  private final DataScales scales;
  private final List<CovarianceParameter> ranges;
  private final Map<CovarianceParameter, double[]> periods = new HashMap<>();

  private final double[] plain;

  StartingPoints(ParameterSpace space, Trend trend) {
    this.space = space;
    parameters = space.parameters();
    scales = space.scales();
    ranges = parameters.free(RANGE);
    plain = parameters.givenValues();
    for (CovarianceParameter p : parameters.free()) {
      if (Double.isNaN(p.value())) {
        plain[parameters.index(p)] =
            switch (p.kind()) {
              case PERIOD -> findPeriods(p, trend);
              case SMOOTHNESS -> 0.5;
              case CORRELATION, ANISOTROPY_ANGLE -> 0;
              default -> 1;
            };
      }
    }
  }

  private double findPeriods(CovarianceParameter p, Trend trend) {
    DistanceScale scale = scales.distances(p);
    double[] found = Periodogram.periods(scales.axes(p)[0], trend.leftover(), scale, PERIODS);
    periods.put(p, found);
    return found.length > 0 ? found[0] : scale.extent() / 2;
  }

  /** The given values, with plain ones in place of those left out. */
  double[] plain() {
    return plain.clone();
  }

  /** The given values, and guesses for those that are left out or zero; none if all are. */
  List<double[]> given() {
    List<CovarianceParameter> guessed =
        parameters.free().stream().filter(StartingPoints::isGuessed).toList();
    List<CovarianceParameter> given = guessed.stream().filter(p -> p.value() > 0).toList();
    List<double[]> all = new ArrayList<>();
    if (!given.isEmpty() && given.size() < guessed.size()) {
      all.addAll(guessesFor(plain));
      all.forEach(values -> given.forEach(p -> values[parameters.index(p)] = p.value()));
    }
    if (guessed.stream().noneMatch(p -> Double.isNaN(p.value()))) {
      all.addFirst(plain);
    }
    return coordinates(all);
  }

  private static boolean isGuessed(CovarianceParameter p) {
    return degree(p) > 0 || p.kind() == RANGE;
  }

  /** Ranges from the spacing to the extent, with little noise and with much. */
  List<double[]> guesses() {
    List<double[]> guesses = new ArrayList<>();
    List<CovarianceParameter> timeScales = parameters.free(TIME_SCALE);
    for (double time : timeScales.isEmpty() ? new double[] {1} : new double[] {0.05, 1, 20}) {
      double[] values = plain.clone();
      timeScales.forEach(p -> values[parameters.index(p)] = time * scales.timeScale());
      guesses.addAll(guessesFor(values));
    }
    return coordinates(guesses);
  }

  /** The middle one of the guesses. */
  double[] middle() {
    List<double[]> guesses = guesses();
    return guesses.get(guesses.size() / 2);
  }

  /** Other values for each period that was left out, and for each range if there are several. */
  List<UnaryOperator<double[]>> singleChanges() {
    List<UnaryOperator<double[]>> changes = new ArrayList<>();
    for (CovarianceParameter p : parameters.free(PERIOD)) {
      DoubleStream.of(periods.getOrDefault(p, new double[0]))
          .forEach(period -> changes.add(x -> space.coordinates(with(space.values(x), p, period))));
    }
    for (CovarianceParameter p : ranges.size() > 1 ? ranges : List.<CovarianceParameter>of()) {
      for (double share : SHARES) {
        changes.add(x -> space.coordinates(withRange(space.values(x), p, share)));
      }
    }
    return changes;
  }

  List<double[]> guessesFor(double[] base) {
    List<double[]> guesses = new ArrayList<>();
    for (boolean reversed : orderMatters() ? List.of(false, true) : List.of(false)) {
      for (int k = 0; k < SHARES.size(); k++) {
        double[] values = base;
        for (CovarianceParameter p : ranges) {
          List<Integer> terms = termsOverSameColumns(p);
          double place = terms.indexOf(p.term()) / (terms.size() - 1.0);
          double inSpan =
              SPANS[k][0] + (SPANS[k][1] - SPANS[k][0]) * (reversed ? 1 - place : place);
          values = withRange(values, p, terms.size() == 1 ? SHARES.get(k) : inSpan);
        }
        guesses.addAll(withVariances(values));
      }
    }
    return guesses;
  }

  private List<Integer> termsOverSameColumns(CovarianceParameter range) {
    return ranges.stream()
        .filter(p -> parameters.factor(p).columns().equals(parameters.factor(range).columns()))
        .map(CovarianceParameter::term)
        .distinct()
        .toList();
  }

  /** Whether terms over the same columns differ, so that either might have the shorter range. */
  private boolean orderMatters() {
    return ranges.stream()
        .anyMatch(p -> termsOverSameColumns(p).stream().map(this::form).distinct().count() > 1);
  }

  private List<String> form(int term) {
    return parameters.start().terms().get(term).factors().stream()
        .map(factor -> factor.kind().key() + factor.columns() + factor.smoothness())
        .toList();
  }

  /** The terms share the data's variance evenly, beside little noise and beside much. */
  List<double[]> withVariances(double[] base) {
    Covariance shape = parameters.start().withValues(base);
    int terms = shape.field().terms().size();
    double roughness =
        parameters.all().stream()
            .filter(p -> degree(p) > 0 && !parameters.isNoise(p))
            .mapToDouble(p -> space.roughness(shape, p))
            .min()
            .orElseThrow();
    List<double[]> guesses = new ArrayList<>();
    for (double noise : new double[] {0.2 * roughness, 0.3}) {
      double[] values = base.clone();
      for (CovarianceParameter p : parameters.free()) {
        if (degree(p) > 0) {
          double share = parameters.isNoise(p) ? noise : 1.0 / terms;
          values[parameters.index(p)] = StrictMath.pow(share * scales.variance(p), degree(p));
        }
      }
      guesses.add(values);
    }
    return guesses;
  }

  double[] withRange(double[] values, CovarianceParameter p, double share) {
    return with(values, p, scales.distances(p).at(share) / space.reach(p, values));
  }

  double[] with(double[] values, CovarianceParameter p, double value) {
    double[] changed = values.clone();
    changed[parameters.index(p)] = parameters.isFree(p) ? value : values[parameters.index(p)];
    return changed;
  }

  List<double[]> coordinates(List<double[]> values) {
    return values.stream().map(space::coordinates).toList();
  }
}
