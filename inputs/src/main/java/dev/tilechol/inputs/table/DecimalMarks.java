package dev.tilechol.inputs.table;

/**
 * What one column shows of its decimal mark. Most numbers can be read in one way only; those such
 * as 1,234 and 1.234 take their meaning from the rest, or have none.
 */
final class DecimalMarks {
  /** No mark can be told. */
  static final char UNKNOWN = '?';

  private boolean point;
  private boolean comma;
  private boolean grouped;
  private boolean bare;
  private boolean words;

  DecimalMarks(Column column) {
    for (int row = 0; row < column.size(); row++) {
      if (column.isMissing(row)) {
        continue;
      }
      String cell = column.text(row);
      double byPoint = Spelling.value(cell, '.');
      double byComma = Spelling.value(cell, ',');
      if (Double.isNaN(byPoint) && Double.isNaN(byComma)) {
        words = true;
      } else if (Double.isNaN(byPoint) || Double.isNaN(byComma)) {
        point |= Double.isNaN(byComma);
        comma |= Double.isNaN(byPoint);
        grouped |= cell.indexOf(Double.isNaN(byComma) ? ',' : '.') >= 0;
      } else {
        bare |= byPoint == byComma && byPoint != 0;
      }
    }
  }

  /** Whether this is a column of numbers in which some surely have decimal commas. */
  boolean showsCommas() {
    return comma && !words;
  }

  /** The decimal mark of a cell such as 1.234. */
  char ofPoint(Table table) {
    if (comma) {
      return grouped && !point ? ',' : UNKNOWN;
    }
    return point
            || !(table.showsDecimalCommas()
                || (table.separator() == ';' && bare && !table.showsDecimalPoints()))
        ? '.'
        : UNKNOWN;
  }

  /** The decimal mark of a cell such as 1,234. */
  char ofComma(Table table) {
    if (point) {
      return grouped && !comma ? '.' : UNKNOWN;
    }
    // Semicolons part the cells where commas mark decimals; but 987 beside 1,234 suggests
    // thousands.
    if (comma || table.showsDecimalCommas() || (table.separator() == ';' && !bare)) {
      return ',';
    }
    return bare && table.separator() != ';' && table.showsDecimalPoints() ? '.' : UNKNOWN;
  }
}
