package dev.tilechol.inputs.api;

import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_RATIO;
import static dev.tilechol.inputs.api.ParameterKind.CORRELATION;
import static dev.tilechol.inputs.api.ParameterKind.RANGE;
import static dev.tilechol.inputs.api.ParameterKind.TIME_SCALE;

import java.util.HashSet;
import java.util.List;

/** Refuses a factor whose parts do not fit together, or that would not be positive definite. */
final class FactorRules {
  static final int MOST_COLUMNS = 64;
  static final int MOST_LABELS = 32;

  /** A matrix of correlations on the boundary must pass in spite of rounding. */
  private static final double ROUNDING = 1e-12;

  private FactorRules() {}

  static void check(CovarianceFactor factor) {
    checkColumns(factor.kind(), factor.columns());
    int columns = factor.columns().size();
    if (factor.kind().hasValuesByLabel()) {
      checkLabels(factor);
      return;
    }
    for (ParameterKind key : factor.parameterKinds()) {
      int count = factor.values(key).size();
      require(
          count == 1 || (key == RANGE && count == columns && columns > 0),
          key == RANGE && columns > 1
              ? "range takes one number, or one for each of the " + columns + " columns"
              : key.key() + " takes one number here, not " + count);
    }
    require(
        columns == 0 || factor.values(TIME_SCALE).isEmpty(),
        "time_scale is for a factor that names no columns. Give each column its range: range=[a,b]");
    if (columns > 0 && !factor.values(ANISOTROPY_RATIO).isEmpty()) {
      require(
          columns == 2
              && factor.columns().stream().noneMatch(FormulaColumn::lonLat)
              && factor.values(RANGE).size() == 1,
          "anisotropy needs two columns in a plane, and one range");
    }
  }

  private static void checkColumns(FactorKind kind, List<FormulaColumn> columns) {
    require(columns.size() <= MOST_COLUMNS, "a factor has at most " + MOST_COLUMNS + " columns");
    require(
        kind.isKernel() || (columns.size() == 1 && !columns.getFirst().lonLat()),
        kind.key() + " takes one column of " + (kind.readsLabels() ? "labels" : "numbers"));
    var seen = new HashSet<String>();
    for (FormulaColumn column : columns) {
      for (String name : column.names()) {
        require(seen.add(name), "column \"" + name + "\" is given twice");
      }
    }
    int dimensions = columns.stream().mapToInt(column -> column.lonLat() ? 3 : 1).sum();
    require(
        dimensions <= 3 || (kind != FactorKind.WENDLAND && kind != FactorKind.SPHERICAL),
        kind.key()
            + " is positive definite in at most three dimensions, but its columns span "
            + dimensions
            + (dimensions > columns.size() ? ", since lonlat spans three" : "")
            + ". Use matern, or a product of two factors");
  }

  private static void checkLabels(CovarianceFactor factor) {
    int count = factor.labelCount();
    String kind = factor.kind().key();
    require(count <= MOST_LABELS, kind + " takes at most " + MOST_LABELS + " labels, not " + count);
    require(
        new HashSet<>(factor.labels()).size() == factor.labels().size(), "a label is given twice");
    String named = factor.labels().isEmpty() ? "" : " (" + String.join(", ", factor.labels()) + ")";
    for (ParameterKind key : factor.parameterKinds()) {
      int wanted = key == CORRELATION ? count * (count - 1) / 2 : count;
      int given = factor.values(key).size();
      require(
          given == wanted,
          ("for " + count + (count == 1 ? " label" : " labels") + named + ", " + key.key())
              + (" needs " + wanted + (wanted == 1 ? " number" : " numbers") + ", not " + given)
              + (key == CORRELATION ? ": the lower triangle by rows, without its diagonal" : ""));
    }
    if (factor.kind() == FactorKind.COREGION) {
      checkCorrelations(factor, count);
    }
  }

  /** By a Cholesky factorization, as far as no value is left out. */
  private static void checkCorrelations(CovarianceFactor factor, int count) {
    double[][] l = new double[count][count];
    for (int a = 0; a < count; a++) {
      for (int b = 0; b <= a; b++) {
        double rest = factor.correlation(a, b) + (a == b ? ROUNDING : 0);
        for (int k = 0; k < b; k++) {
          rest -= l[a][k] * l[b][k];
        }
        require(
            a != b || rest > 0 || Double.isNaN(rest),
            "no "
                + (a + 1)
                + " variables can have these correlations: their matrix is not positive definite");
        l[a][b] = a == b ? Math.sqrt(rest) : rest / l[b][b];
      }
    }
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw BadInputException.of(problem);
    }
  }
}
