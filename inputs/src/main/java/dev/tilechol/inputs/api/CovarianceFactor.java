package dev.tilechol.inputs.api;

import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_ANGLE;
import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_RATIO;
import static dev.tilechol.inputs.api.ParameterKind.CORRELATION;
import static dev.tilechol.inputs.api.ParameterKind.PERIOD;
import static dev.tilechol.inputs.api.ParameterKind.RANGE;
import static dev.tilechol.inputs.api.ParameterKind.SCALE;
import static dev.tilechol.inputs.api.ParameterKind.SD;
import static dev.tilechol.inputs.api.ParameterKind.SMOOTHNESS;
import static dev.tilechol.inputs.api.ParameterKind.TIME_SCALE;
import static dev.tilechol.inputs.api.ParameterKind.VARIANCE;

import dev.tilechol.inputs.matrix.MaternCorrelation;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One factor of a {@link CovarianceTerm}, such as {@code exponential(day; range=2)}. Immutable. */
public final class CovarianceFactor {
  private static final List<Double> LEFT_OUT = List.of(Double.NaN);

  private final FactorKind kind;
  private final List<FormulaColumn> columns;
  private final List<String> labels;
  private final Map<ParameterKind, List<Double>> values = new EnumMap<>(ParameterKind.class);
  private final @Nullable DoubleUnaryOperator custom;

  /** Checks what is given, and marks what else the kind needs as left out. */
  CovarianceFactor(
      FactorKind kind,
      List<FormulaColumn> columns,
      List<String> labels,
      Map<ParameterKind, List<Double>> given,
      @Nullable DoubleUnaryOperator custom) {
    this.kind = kind;
    this.columns = List.copyOf(columns);
    this.labels = List.copyOf(labels);
    this.custom = custom;
    given.forEach(
        (key, list) ->
            values.put(key, list.stream().map(value -> checked(kind, key, value)).toList()));
    complete();
    FactorRules.check(this);
  }

  static double checked(FactorKind kind, ParameterKind key, double value) {
    return Double.isNaN(value) ? value : ParameterKind.check(kind.domain(key), key.key(), value);
  }

  private void complete() {
    if (kind.isKernel()) {
      values.putIfAbsent(RANGE, LEFT_OUT);
      if (kind == FactorKind.MATERN) {
        values.putIfAbsent(SMOOTHNESS, LEFT_OUT);
      }
      if (columns.isEmpty()) {
        values.putIfAbsent(TIME_SCALE, List.of(1.0));
      }
      if (values.containsKey(ANISOTROPY_RATIO) || values.containsKey(ANISOTROPY_ANGLE)) {
        values.putIfAbsent(ANISOTROPY_RATIO, LEFT_OUT);
        values.putIfAbsent(ANISOTROPY_ANGLE, LEFT_OUT);
      } else if (columns.isEmpty()) {
        values.putAll(Map.of(ANISOTROPY_RATIO, List.of(1.0), ANISOTROPY_ANGLE, List.of(0.0)));
      }
    } else if (kind == FactorKind.PERIODIC) {
      values.putIfAbsent(PERIOD, LEFT_OUT);
      values.putIfAbsent(SCALE, LEFT_OUT);
    } else if (kind.hasValuesByLabel()) {
      int count = labelCount();
      leaveOutUnlessGiven(kind == FactorKind.WHITE ? VARIANCE : SD, count);
      if (kind == FactorKind.COREGION) {
        leaveOutUnlessGiven(
            CORRELATION, Math.min(count, FactorRules.MOST_LABELS) * (count - 1) / 2);
      }
    }
  }

  private void leaveOutUnlessGiven(ParameterKind key, int count) {
    if (values(key).isEmpty()) {
      values.put(key, Collections.nCopies(count, Double.NaN));
    }
  }

  /** The number of labels that it has values for; 0 if nothing says so yet. */
  int labelCount() {
    int listed = values(kind == FactorKind.WHITE ? VARIANCE : SD).size();
    int pairs = values(CORRELATION).size();
    return !labels.isEmpty()
        ? labels.size()
        : listed > 0 || pairs == 0 ? listed : (int) Math.ceil(Math.sqrt(2.0 * pairs));
  }

  /** What it computes. */
  public FactorKind kind() {
    return kind;
  }

  /** None for a kernel over the points' own coordinates and time. */
  public List<FormulaColumn> columns() {
    return columns;
  }

  /** The labels that its lists go by; none before {@link Covariance#withLabelsOf} or for groups. */
  public List<String> labels() {
    return labels;
  }

  /** The parameters that it has. The first factor of a term holds the term's variance. */
  public Set<ParameterKind> parameterKinds() {
    return Collections.unmodifiableSet(values.keySet());
  }

  /** The values of one parameter, with NaN for those left out; none if it has no such parameter. */
  public List<Double> values(ParameterKind key) {
    return values.getOrDefault(key, List.of());
  }

  /** The first of {@link #values}, or else the given number. */
  public double valueOr(ParameterKind key, double otherwise) {
    return values(key).isEmpty() ? otherwise : values(key).getFirst();
  }

  /**
   * A kernel's correlation as a function of distance / range.
   *
   * @throws IllegalStateException unless the kind {@linkplain FactorKind#isKernel is a kernel}
   */
  public DoubleUnaryOperator correlation() {
    return switch (kind) {
      case MATERN -> new MaternCorrelation(smoothness());
      case EXPONENTIAL -> x -> StrictMath.exp(-x);
      case GAUSSIAN -> x -> StrictMath.exp(-x * x / 2);
      case WENDLAND -> x -> x < 1 ? square(square(1 - x)) * (4 * x + 1) : 0;
      case SPHERICAL -> x -> x < 1 ? square(1 - x) * (1 + x / 2) : 0;
      case CUSTOM -> Objects.requireNonNull(custom);
      case PERIODIC, GROUP, COREGION, WHITE ->
          throw new IllegalStateException(kind.key() + " is no function of distance / range");
    };
  }

  /** That of a Matérn factor; 0.5 if it is left out, and for other kinds. */
  public double smoothness() {
    double given = valueOr(SMOOTHNESS, Double.NaN);
    return Double.isNaN(given) ? 0.5 : given;
  }

  /** The correlation of two labels of {@code coregion}, by their indices. */
  public double correlation(int a, int b) {
    int row = Math.max(a, b);
    return a == b ? 1 : values(CORRELATION).get(row * (row - 1) / 2 + Math.min(a, b));
  }

  /** This factor with other values of some parameters; an empty list removes one. */
  CovarianceFactor with(Map<ParameterKind, List<Double>> changes) {
    var changed = new EnumMap<>(values);
    changed.putAll(changes);
    changed.values().removeIf(List::isEmpty);
    return new CovarianceFactor(kind, columns, labels, changed, custom);
  }

  CovarianceFactor withLabels(List<String> found) {
    return new CovarianceFactor(kind, columns, found, values, custom);
  }

  private static double square(double x) {
    return x * x;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CovarianceFactor that
        && kind == that.kind
        && columns.equals(that.columns)
        && labels.equals(that.labels)
        && values.equals(that.values)
        && Objects.equals(custom, that.custom);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, columns, labels, values, custom);
  }

  /** As a formula writes it. */
  @Override
  public String toString() {
    return FormulaPrinter.print(this, FormulaPrinter::exact);
  }
}
