package dev.tilechol.inputs.api;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;

/** The numbers of a formula as one list with names, and the way back. */
final class ParameterList {
  private ParameterList() {}

  /** Those of a kernel that names no columns, if it stands alone, have no number before them. */
  static List<CovarianceParameter> of(List<CovarianceTerm> terms) {
    List<CovarianceParameter> all = new ArrayList<>();
    for (int t = 0; t < terms.size(); t++) {
      List<CovarianceFactor> factors = terms.get(t).factors();
      for (int f = 0; f < factors.size(); f++) {
        CovarianceFactor factor = factors.get(f);
        boolean alone = terms.size() + factors.size() == 2 && factor.columns().isEmpty();
        for (ParameterKind key : factor.parameterKinds()) {
          long holders = factors.stream().filter(x -> x.parameterKinds().contains(key)).count();
          String place = alone ? "" : (t + 1) + "." + (holders > 1 ? (f + 1) + "." : "");
          List<Double> values = factor.values(key);
          for (int i = 0; i < values.size(); i++) {
            String name = place + key.key() + entry(factor, key, i);
            all.add(new CovarianceParameter(name, key, t, f, i, values.get(i)));
          }
        }
      }
    }
    return all;
  }

  /** The same terms with other values, in the order of {@link #of}. */
  static List<CovarianceTerm> fill(List<CovarianceTerm> terms, PrimitiveIterator.OfDouble values) {
    List<CovarianceTerm> filled = new ArrayList<>();
    for (CovarianceTerm term : terms) {
      List<CovarianceFactor> factors = new ArrayList<>();
      for (CovarianceFactor factor : term.factors()) {
        Map<ParameterKind, List<Double>> changes = new EnumMap<>(ParameterKind.class);
        for (ParameterKind key : factor.parameterKinds()) {
          var list = new ArrayList<>(factor.values(key));
          list.replaceAll(_ -> values.nextDouble());
          changes.put(key, list);
        }
        factors.add(factor.with(changes));
      }
      filled.add(new CovarianceTerm(factors));
    }
    return filled;
  }

  private static String entry(CovarianceFactor factor, ParameterKind key, int index) {
    if (key == ParameterKind.CORRELATION) {
      int row = (int) ((1 + Math.sqrt(1 + 8.0 * index)) / 2);
      return label(factor, index - row * (row - 1) / 2) + label(factor, row);
    }
    if (factor.kind().hasValuesByLabel()) {
      return label(factor, index);
    }
    FormulaColumn column = factor.values(key).size() > 1 ? factor.columns().get(index) : null;
    return column == null ? "" : "." + column.names().getFirst();
  }

  private static String label(CovarianceFactor factor, int index) {
    return "." + (factor.labels().isEmpty() ? index + 1 : factor.labels().get(index));
  }
}
