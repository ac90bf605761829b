package dev.tilechol.inputs.table;

import dev.tilechol.inputs.table.SeparatorTrial.Row;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows that stand where the data should start, and are none. */
final class LeadingRows {
  private LeadingRows() {}

  /** What the first of several rows is, in words for a warning; empty if it is data. */
  static String kind(@Nullable Row header, List<Row> body, TableRequest request) {
    Row row = body.getFirst();
    List<Row> below = body.stream().skip(1).filter(other -> !other.marked()).toList();
    if (row.marked() || below.isEmpty()) {
      return "";
    }
    if (header == null) {
      return numbersColumns(row, below) ? "the numbers of the columns" : "";
    }
    if (isUnits(header, row, below, request)) {
      return "units";
    }
    boolean total =
        !request.everyRow()
            && RowLabels.isTotal(row.cell(0))
            && below.stream().noneMatch(other -> other.cell(0).equals(row.cell(0)));
    return total ? "a total" : "";
  }

  /** Whether a row is 0, 1, ... above fractions, as pandas heads columns that have no names. */
  private static boolean numbersColumns(Row row, List<Row> below) {
    long fractional =
        IntStream.range(0, row.width())
            .filter(c -> below.stream().allMatch(other -> other.cell(c).contains(".")))
            .count();
    return row.countsFromZero() && below.size() > 2 && fractional >= (row.width() > 2 ? 1 : 2);
  }

  /** Whether a row has words above numbers, and no number but a scale such as 1 or 1e-3. */
  private static boolean isUnits(Row header, Row row, List<Row> below, TableRequest request) {
    Set<String> keys = request.keys();
    int words = 0;
    int scales = 0;
    for (int c = 0; c < row.width(); c++) {
      int column = c;
      String cell = row.cell(c);
      boolean asked = keys.isEmpty() || keys.contains(Names.key(header.cell(c)));
      if (Spelling.isDatum(cell)) {
        if (!cell.matches("10*(\\.0+)?|0[.,]0*1|1(\\.0*)?[eE][-+]?\\d+")) {
          return false;
        }
        scales += asked ? 1 : 0;
      } else if ((asked || row.data() == 0)
          // A dash says that a column has no unit.
          && (!request.isMissing(cell)
              || (cell.equals("-") && row.data() == 0 && !request.everyRow()))
          && 2 * below.stream().filter(other -> isValue(other.cell(column), request)).count()
              >= below.size()
          && below.stream().anyMatch(other -> Spelling.isDatum(other.cell(column)))) {
        words++;
      }
    }
    return words > Math.min(scales, 1) && words >= scales;
  }

  private static boolean isValue(String cell, TableRequest request) {
    return Spelling.isDatum(cell) || request.isMissing(cell);
  }
}
