package dev.tilechol.inputs.table;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.TextReader;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One column of a table, which can be read as numbers, as times or as labels. */
public final class Column {
  private static final String HOW_MISSING = ", or NA or an empty cell for a missing one";

  private final Table table;
  private final String name;
  private final Cells cells;

  /** Whether this is one axis of a column of points, whose decimal mark is always a point. */
  private final boolean ofPoints;

  private @Nullable DecimalMarks marks;

  Column(Table table, String name, Cells cells, boolean ofPoints) {
    this.ofPoints = ofPoints;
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
    return numbers("a number", HOW_MISSING);
  }

  private double[] numbers(String expected, String advice) {
    var values = new double[table.size()];
    boolean plain = isPlain();
    boolean listed = !table.request().missing().isEmpty();
    for (int row = 0; row < values.length; row++) {
      double value = plain ? cells.plainNumber(row) : Double.NaN;
      values[row] =
          listed && isListedAsMissing(row)
              ? Double.NaN
              : Double.isFinite(value) ? value : number(row, expected + advice);
    }
    return values;
  }

  /** The values of something, such as "a matrix", that cannot lack one. */
  double[] allNumbers(String owner) {
    double[] values = numbers("a number", "");
    for (int row = 0; row < values.length; row++) {
      if (Double.isNaN(values[row])) {
        throw refusal(row, owner + " cannot lack a value");
      }
    }
    return values;
  }

  /** The {@link #numbers} of a column of times that holds no dates. */
  public double[] numericTimes() {
    return numbers("a number or a date such as 2020-04-03", HOW_MISSING);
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
      if (!isMissing(row)
          && (!Spelling.isNumber(cell) || decimalMark(cell) == DecimalMarks.UNKNOWN)) {
        return false;
      }
    }
    return true;
  }

  /** A cell of a column of numbers, with its own digits, a decimal point and an ASCII minus. */
  String plainText(int row) {
    String cell = text(row);
    return isMissing(row)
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
    return Labels.areIn(this);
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

  /** Whether some cell is a number only if its point marks decimals. */
  boolean showsDecimalPoints() {
    return IntStream.range(0, size())
        .anyMatch(
            row ->
                !Double.isNaN(cells.plainNumber(row))
                    && Double.isNaN(Spelling.value(text(row), ',')));
  }

  int size() {
    return table.size();
  }

  /** Whether a cell among numbers or times stands for no value. */
  boolean isMissing(int row) {
    return table.request().isMissing(text(row));
  }

  boolean isListedAsMissing(int row) {
    return table.request().listsAsMissing(text(row));
  }

  boolean isQuoted(int row) {
    return cells.isQuoted(row);
  }

  boolean hasQuotes() {
    return cells.hasQuotes();
  }

  boolean isInterpreted() {
    return table.interpreted().contains(this);
  }

  /** Whether it holds whole numbers in quotes beside numbers without, as R writes a factor. */
  boolean holdsQuotedCodes() {
    return hasQuotes()
        && IntStream.range(0, size())
            .allMatch(row -> isMissing(row) || (isQuoted(row) && text(row).matches("-?\\d+")))
        && table.interpreted().stream().anyMatch(Column::hasBareNumber);
  }

  private boolean hasBareNumber() {
    return !ofPoints
        && IntStream.range(0, size())
            .anyMatch(row -> !isQuoted(row) && Spelling.isNumber(text(row)));
  }

  /** The number of coordinates of its first point; 0 if it holds none. */
  int pointDimensions() {
    for (int row = 0; row < size() && Double.isNaN(cells.plainNumber(row)); row++) {
      int count = PointCells.coordinates(text(row)).size();
      if (count > 0) {
        return count;
      }
    }
    return 0;
  }

  /** Whether every point is a decimal point. */
  private boolean isPlain() {
    return ofPoints
        || (!cells.hasComma()
            && !table.showsDecimalCommas()
            && (table.separator() != ';' || showsDecimalPoints()));
  }

  private DecimalMarks marks() {
    if (marks == null) {
      marks = new DecimalMarks(this);
    }
    return marks;
  }

  private char decimalMark(String cell) {
    double byPoint = Spelling.value(cell, '.');
    double byComma = Spelling.value(cell, ',');
    if (Double.isNaN(byPoint) || Double.isNaN(byComma) || byPoint == byComma) {
      return Double.isNaN(byPoint) ? ',' : '.';
    }
    return cell.contains(",") ? marks().ofComma(table) : marks().ofPoint(table);
  }

  private double number(int row, String expected) {
    String cell = text(row);
    if (isMissing(row)) {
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
      throw refusal(row, "expected " + expected);
    }
    return value;
  }

  private static String ambiguity(String cell) {
    String mark = cell.contains(",") ? "comma" : "point";
    return "that is ambiguous: the "
        + mark
        + " could mark decimals or separate thousands. Save the numbers with decimal points and no thousands separators.";
  }
}
