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

  DecimalMarks(Cells cells, int size) {
    for (int row = 0; row < size; row++) {
      String cell = cells.get(row);
      double byPoint = Spelling.value(cell, '.');
      double byComma = Spelling.value(cell, ',');
      if (Double.isNaN(byPoint) && Double.isNaN(byComma)) {
        words |= !Spelling.isMissing(cell);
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
  char ofPoint(boolean commasInTable) {
    if (comma) {
      return grouped && !point ? ',' : UNKNOWN;
    }
    return point || !commasInTable ? '.' : UNKNOWN;
  }

  /** The decimal mark of a cell such as 1,234. */
  char ofComma(boolean commasInTable, char separator) {
    if (point) {
      return grouped && !comma ? '.' : UNKNOWN;
    }
    // Semicolons part the cells where commas mark decimals; but 987 beside 1,234 suggests
    // thousands.
    return comma || commasInTable || (separator == ';' && !bare) ? ',' : UNKNOWN;
  }
}
