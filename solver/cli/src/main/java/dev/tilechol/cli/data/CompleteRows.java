package dev.tilechol.cli.data;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.table.Column;
import dev.tilechol.inputs.table.Table;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Which rows of a table have every cell that is needed. */
final class CompleteRows {
  private static final int LINES_SHOWN = 5;

  private final Table table;
  private final BitSet incomplete = new BitSet();
  private final Set<String> lacking = new LinkedHashSet<>();

  CompleteRows(Table table) {
    this.table = table;
  }

  /** Notes the rows that lack a cell of this column. */
  void need(Column column, IntPredicate isMissing) {
    int missing = 0;
    for (int row = 0; row < table.size(); row++) {
      if (isMissing.test(row)) {
        incomplete.set(row);
        missing++;
      }
    }
    if (missing == table.size()) {
      throw BadInputException.inFile(
          table.name(), "column \"" + column.name() + "\" has no values");
    }
    if (missing > 0) {
      lacking.add("\"" + column.name() + "\"");
    }
  }

  /** Notes the rows whose position only stands for none. */
  void needPosition(IntPredicate isMissing) {
    IntStream.range(0, table.size()).filter(isMissing).forEach(incomplete::set);
    lacking.add("the position");
  }

  /** The complete rows, of which there must be one. */
  int[] rows() {
    var rows = new int[table.size() - incomplete.cardinality()];
    if (rows.length == 0) {
      throw BadInputException.inFile(
          table.name(), "every row lacks " + String.join(" or ", lacking));
    }
    for (int i = 0; i < rows.length; i++) {
      rows[i] = incomplete.nextClearBit(i == 0 ? 0 : rows[i - 1] + 1);
    }
    return rows;
  }

  /** Says how many rows are incomplete and where, after a verb for what becomes of them. */
  String describe(String fate) {
    return table.name()
        + (": " + fate + " " + incomplete.cardinality() + " of " + table.size())
        + (" rows, with no value for " + String.join(" or ", lacking))
        + (" (" + lines(incomplete) + ")");
  }

  /** The lines of the first few of some rows. */
  String lines(BitSet rows) {
    int count = rows.cardinality();
    var lines =
        new StringJoiner(", ", count == 1 ? "line " : "lines ", count > LINES_SHOWN ? ", ..." : "");
    rows.stream().limit(LINES_SHOWN).forEach(row -> lines.add(Long.toString(table.line(row))));
    return lines.toString();
  }
}
