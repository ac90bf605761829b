package dev.tilechol.inputs.table;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.TextReader;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import org.jspecify.annotations.Nullable;

/** One column of a table, which can be read as numbers, as times or as labels. */
public final class Column {
  /** More different whole numbers than this are measurements, and no longer codes. */
  private static final int MOST_CODES = 20;

  private final Table table;
  private final String name;
  private final Cells cells;
  private @Nullable DecimalMarks marks;

  Column(Table table, String name, Cells cells) {
    this.table = table;
    this.name = name;
    this.cells = cells;
  }

  /** The name as the header spells it; {@code column_3} and the like without a header. */
  public String name() {
    return name;
  }

  /** The text of a cell, without quotes and padding. */
  public String text(int row) {
    return cells.get(row);
  }

  /** The values, with NaN for each missing one. Refuses any other cell that is no finite number. */
  public double[] numbers() {
    return numbers("a number");
  }

  private double[] numbers(String expected) {
    var values = new double[table.size()];
    boolean plain = isPlain();
    for (int row = 0; row < values.length; row++) {
      double value = plain ? cells.plainNumber(row) : Double.NaN;
      values[row] = Double.isFinite(value) ? value : number(row, expected);
    }
    return values;
  }

  /** Whether the column holds dates, so that {@link #times} counts days. */
  public boolean holdsDates() {
    return Timestamps.holdsDates(this, table.size());
  }

  /** Dates as days since 1970 began in UTC, or else {@link #numbers}; NaN for each missing one. */
  public double[] times() {
    return holdsDates()
        ? Timestamps.days(this, table.size())
        : numbers("a number or a date such as 2020-04-03");
  }

  /**
   * Whether the column holds labels: mostly words, or a few codes such as 1, 2 and 2a. Many numbers
   * with a word among them are numbers with a fault.
   */
  public boolean holdsLabels() {
    int numbers = 0;
    int words = 0;
    boolean codes = true;
    var distinct = new HashSet<String>();
    for (int row = 0; row < table.size(); row++) {
      String cell = text(row);
      if (Spelling.isNumber(cell)) {
        numbers++;
        codes =
            codes && cell.matches("\\d+") && (!distinct.add(cell) || distinct.size() <= MOST_CODES);
      } else if (!Spelling.isMissing(cell)) {
        words++;
      }
    }
    return words >= Math.max(numbers, 1) || (words > 1 && codes && numbers > 2 * distinct.size());
  }

  /** The labels, with an empty string for each missing one. Equal labels share one string. */
  public String[] labels() {
    var labels = new String[table.size()];
    var known = new HashMap<String, String>();
    for (int row = 0; row < labels.length; row++) {
      labels[row] =
          known.computeIfAbsent(
              text(row),
              cell ->
                  Spelling.isMissingLabel(cell)
                      ? ""
                      : Normalizer.normalize(cell, Normalizer.Form.NFC));
    }
    return labels;
  }

  /** The refusal of a cell, which reads as in {@code column "z" holds "?"; reason}. */
  public BadInputException refusal(int row, String reason) {
    String cell = text(row);
    String shown =
        Double.isNaN(cells.plainNumber(row)) || cell.length() > 30 ? TextReader.quote(cell) : cell;
    return BadInputException.inCell(
        table.name(), table.line(row), name, "holds " + shown + "; " + reason);
  }

  /** Whether every cell is missing or a number with one meaning. */
  boolean holdsNumbers() {
    for (int row = 0; row < table.size(); row++) {
      String cell = text(row);
      if (!Spelling.isMissing(cell)
          && (!Spelling.isNumber(cell) || decimalMark(cell) == DecimalMarks.UNKNOWN)) {
        return false;
      }
    }
    return true;
  }

  /** A cell of a column of numbers, with its own digits, a decimal point and an ASCII minus. */
  String plainText(int row) {
    String cell = text(row);
    return Spelling.isMissing(cell)
        ? cell
        : Spelling.plain(cell, decimalMark(cell)).replace('−', '-').replace('–', '-');
  }

  /** Whether the column has words and not one number. */
  boolean holdsOnlyWords() {
    for (int row = 0; row < table.size(); row++) {
      if (Spelling.isNumber(text(row))) {
        return false;
      }
    }
    return holdsLabels();
  }

  String file() {
    return table.name();
  }

  boolean isEmpty() {
    return cells.characters() == 0;
  }

  boolean showsDecimalCommas() {
    return cells.hasComma() && marks().showsCommas();
  }

  /** Whether every point is a decimal point. */
  private boolean isPlain() {
    return !cells.hasComma() && !table.showsDecimalCommas();
  }

  private DecimalMarks marks() {
    if (marks == null) {
      marks = new DecimalMarks(cells, table.size());
    }
    return marks;
  }

  private char decimalMark(String cell) {
    double byPoint = Spelling.value(cell, '.');
    double byComma = Spelling.value(cell, ',');
    if (Double.isNaN(byPoint) || Double.isNaN(byComma) || byPoint == byComma) {
      return Double.isNaN(byPoint) ? ',' : '.';
    }
    return cell.contains(",")
        ? marks().ofComma(table.showsDecimalCommas(), table.separator())
        : marks().ofPoint(table.showsDecimalCommas());
  }

  private double number(int row, String expected) {
    String cell = text(row);
    if (Spelling.isMissing(cell)) {
      return Double.NaN;
    }
    char mark = decimalMark(cell);
    if (mark == DecimalMarks.UNKNOWN) {
      throw refusal(row, ambiguity(cell));
    }
    double value = Spelling.value(cell, mark);
    if (Double.isInfinite(value) || Spelling.isInfinity(cell)) {
      throw refusal(row, "a value must be finite");
    }
    if (Double.isNaN(value)) {
      throw refusal(row, "expected " + expected + ", or NA or an empty cell for a missing one");
    }
    return value;
  }

  private static String ambiguity(String cell) {
    String mark = cell.contains(",") ? "comma" : "point, in a file with decimal commas,";
    return "that is ambiguous: the "
        + mark
        + " could mark decimals or separate thousands. Save the numbers with decimal points and no thousands separators.";
  }
}
