package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.inputs.api.FormulaColumns;
import dev.tilechol.inputs.api.Points;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one figure may mix. In cokriging those are the rows of one label, since the average
 * of zinc and lead means nothing. Otherwise there is no column of labels, and they are all rows.
 */
record Variable(@Nullable String column, String label) {
  /** The page stays small if no more than these are drawn. */
  private static final int MOST = 3;

  /** The first few among some sites. */
  static List<Variable> at(OutputSites sites) {
    if (sites instanceof OutputSites.Listed(Dataset rows, var _)) {
      FormulaColumns formula = rows.columns().formula();
      for (String column : formula.labels()) {
        if (!formula.openLabels().contains(column)) {
          List<String> labels = sites.points().sortedLabels(column);
          return labels.stream().limit(MOST).map(label -> new Variable(column, label)).toList();
        }
      }
    }
    return List.of(new Variable(null, ""));
  }

  String title(String subject) {
    return column == null ? subject : subject + ": " + label;
  }

  /** The values at its own points, and NaN at the others. */
  double[] only(Points points, double[] values) {
    if (column == null) {
      return values;
    }
    List<String> labels = points.labels(column);
    return IntStream.range(0, values.length)
        .mapToDouble(i -> labels.get(i).equals(label) ? values[i] : Double.NaN)
        .toArray();
  }
}
