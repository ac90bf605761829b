package dev.tilechol.inputs.api;

import java.math.BigDecimal;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes formulas that {@link FormulaParser} reads back. */
final class FormulaPrinter {
  private FormulaPrinter() {}

  static String print(List<CovarianceTerm> terms, DoubleFunction<String> number) {
    var sum = new StringJoiner(" + ");
    for (CovarianceTerm term : terms) {
      sum.add(join(term.factors().stream().map(factor -> print(factor, number)), " * "));
    }
    return sum.toString();
  }

  static String print(CovarianceFactor factor, DoubleFunction<String> number) {
    var values = new StringJoiner(", ", factor.columns().isEmpty() ? "" : "; ", "");
    values.setEmptyValue("");
    if (!factor.labels().isEmpty()) {
      values.add(
          "labels=[" + join(factor.labels().stream().map(FormulaScanner::quoted), ",") + "]");
    }
    for (ParameterKind key : factor.parameterKinds()) {
      List<Double> list = factor.values(key);
      String text = join(list.stream().map(x -> x.isNaN() ? "?" : number.apply(x)), ",");
      if (!goesWithoutSaying(factor, key)) {
        boolean isList = list.size() > 1 || factor.kind().hasValuesByLabel();
        boolean each = key == ParameterKind.RANGE && list.stream().allMatch(x -> x.isNaN());
        values.add(key.key() + "=" + (each ? "each" : isList ? "[" + text + "]" : text));
      }
    }
    String columns = join(factor.columns().stream().map(FormulaColumn::toString), ",");
    return factor.kind().key() + "(" + columns + values + ")";
  }

  /** The shortest text that gives the same number. */
  static String exact(double value) {
    BigDecimal digits = BigDecimal.valueOf(value).stripTrailingZeros();
    boolean plain = value == 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e9);
    return plain
        ? digits.toPlainString()
        : Double.toString(value).replace(".0E", "E").replace('E', 'e');
  }

  private static boolean goesWithoutSaying(CovarianceFactor factor, ParameterKind key) {
    List<Double> list = factor.values(key);
    return switch (key) {
      case TIME_SCALE -> list.equals(List.of(1.0));
      case ANISOTROPY_RATIO, ANISOTROPY_ANGLE ->
          factor.columns().isEmpty()
              && factor.valueOr(ParameterKind.ANISOTROPY_RATIO, 1) == 1
              && factor.valueOr(ParameterKind.ANISOTROPY_ANGLE, 0) == 0;
      case RANGE -> list.equals(List.of(Double.NaN));
      case VARIANCE, SMOOTHNESS, PERIOD, SCALE, SD, CORRELATION, NUGGET ->
          list.stream().allMatch(x -> x.isNaN())
              && (list.isEmpty()
                  || !factor.kind().hasValuesByLabel()
                  || !factor.labels().isEmpty());
    };
  }

  private static String join(Stream<String> parts, String separator) {
    return parts.collect(Collectors.joining(separator));
  }
}
