package dev.tilechol.cli.data;

import dev.tilechol.cli.data.ColumnReader.Times;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.statistics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a table holds in the columns of a formula, by the formula's names for them. */
public final class FormulaCells {
  /** Every column that may hold dates, even if it is an axis. */
  final Map<String, Times> numbers = new LinkedHashMap<>();

  final Map<String, String[]> labels = new LinkedHashMap<>();

  FormulaCells() {}

  /** Whether any column holds dates. */
  public boolean hasDates() {
    return numbers.values().stream().anyMatch(Times::dated);
  }

  /** Whether the column that the formula names so holds dates. */
  public boolean holdsDates(String name) {
    Times column = numbers.get(name);
    return column != null && column.dated();
  }

  /** The points with those of the columns that they lack. */
  public Points addTo(Points points) {
    for (var column : numbers.entrySet()) {
      if (!points.columnNames().contains(column.getKey())) {
        points = points.withColumn(column.getKey(), column.getValue().values());
      }
    }
    for (var column : labels.entrySet()) {
      points = points.withLabels(column.getKey(), column.getValue());
    }
    return points;
  }

  /** One row's cells. Adding zero makes one number of 0 and -0. */
  List<Object> at(int row) {
    var cells = new ArrayList<>();
    numbers.values().forEach(column -> cells.add(column.values()[row] + 0.0));
    labels.values().forEach(column -> cells.add(column[row]));
    return cells;
  }

  /** Keeps only these rows. */
  FormulaCells keep(int[] rows) {
    numbers.replaceAll(
        (_, all) -> new Times(Vectors.pick(all.values(), rows), all.dated(), all.order()));
    labels.replaceAll(
        (_, all) -> Arrays.stream(rows).mapToObj(row -> all[row]).toArray(String[]::new));
    return this;
  }
}
