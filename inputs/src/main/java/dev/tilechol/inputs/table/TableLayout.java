package dev.tilechol.inputs.table;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.InputLimits;
import dev.tilechol.inputs.table.SeparatorTrial.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;

/**
 * How a file lays out its table, as judged from its first lines.
 *
 * @param padded whether spaces follow the separators
 * @param header the filled cells of the header; none if there is no header
 * @param names one for each column, and empty for a column that has none
 * @param room the cells in the header, with last ones that are empty and so name no column
 * @param firstLine the line of the first row of data
 * @param markedData whether rows of data start as comments do, with labels such as #12
 * @param warnings what the user should know of the judgement
 */
record TableLayout(
    char separator,
    boolean padded,
    List<String> header,
    List<String> names,
    int room,
    long firstLine,
    boolean markedData,
    List<String> warnings) {

  /** In order of preference. A separator that the text lacks makes it one column. */
  private static final String SEPARATORS = "\t;,| ";

  /** Finds the separator and the header, helped by names that the header is likely to hold. */
  static TableLayout of(String file, String top, Collection<String> expected) {
    // Fixed-width exports pad text with NUL, but hold no other control characters.
    if (top.indexOf('\0') >= 0
        && top.chars().filter(c -> c > 0 && c < '\t').count() > top.length() / 100) {
      throw BadInputException.inFile(file, "this is not text; save the table as CSV");
    }
    SeparatorTrial sample = bestSample(top, expected);
    Row header = sample.header();
    List<Row> body = sample.body();
    var warnings = new ArrayList<String>();
    if (header != null && body.size() > 1 && isUnits(body.get(0), body.get(1))) {
      warnings.add(
          file
              + ":"
              + body.getFirst().line()
              + ": skipped this line, which holds no numbers, as units");
      body = body.subList(1, body.size());
    }
    if (body.isEmpty()) {
      throw BadInputException.inFile(
          file,
          (header == null || header.width() == 1)
              ? "found no table with numbers in it"
              : "it has a header but no rows");
    }
    if (sample.lineOfSkippedNumbers() > 0) {
      warnings.add(
          file
              + ":"
              + sample.lineOfSkippedNumbers()
              + ": skipped this line, which holds numbers, and all else above the table");
    }
    var names = new ArrayList<String>();
    if (header == null) {
      for (int i = 1; i <= widest(body, sample); i++) {
        names.add(Table.UNNAMED + i);
      }

      if (names.size() > 1 && body.getFirst().countsFromZero()) {
        warnings.add(
            file
                + ":"
                + body.getFirst().line()
                + ": read 0, 1, ... as data. If it is a header, delete it or give the columns names.");
      }
    } else {
      if (widest(body, sample) == header.width() + 1 && hasRowNames(body, header, sample)) {
        names.add("");
        if (body.stream().noneMatch(Row::startsQuoted)) {
          warnings.add(
              file
                  + ":"
                  + header.line()
                  + ": the header is one name short, so the first cell of each row was taken as the row's name");
        }
      }
      names.addAll(header.cells());
    }
    InputLimits.require(file, names.size(), InputLimits.COLUMNS, "columns");
    int marked = 0;
    for (Row row : body) {
      marked += row.marked() && row.data() > 0 && row.width() == names.size() ? 1 : -1;
    }
    return new TableLayout(
        sample.separator(),
        sample.padded(),
        header == null ? List.of() : header.cells(),
        names,
        header == null ? 0 : header.count(),
        body.getFirst().line(),
        marked > 0,
        warnings);
  }

  private static SeparatorTrial bestSample(String top, Collection<String> expected) {
    var keys = new HashSet<String>();
    for (String name : expected) {
      if (!Spelling.isNumber(name)) {
        keys.add(Names.key(name));
      }
    }
    if (top.startsWith("sep=") && top.length() > 5 && SEPARATORS.indexOf(top.charAt(4)) >= 0) {
      return new SeparatorTrial(top.substring(5), top.charAt(4), keys);
    }
    var best = new SeparatorTrial(top, SEPARATORS.charAt(0), keys);
    for (char separator : SEPARATORS.substring(1).toCharArray()) {
      if (top.indexOf(separator) >= 0 || (separator == Records.BLANKS && top.contains("\t"))) {
        var other = new SeparatorTrial(top, separator, keys);
        best = other.score() > best.score() ? other : best;
      }
    }
    return best;
  }

  private static int widest(List<Row> body, SeparatorTrial sample) {
    int widest = sample.width();
    for (Row row : sample.separator() == Records.BLANKS ? List.<Row>of() : body) {
      // Among commas, a row that is too wide more likely has a decimal comma than a rare last cell.
      widest = row.marked() || sample.separator() == ',' ? widest : Math.max(widest, row.width());
    }
    return Math.max(widest, 1);
  }

  /** Whether a row has no number, and has words where the next one has numbers. */
  private static boolean isUnits(Row row, Row next) {
    boolean wordAboveNumber = false;
    for (int i = 0; i < Math.min(row.width(), next.width()); i++) {
      // A dash says that a column has no unit.
      String cell = row.cells().get(i);
      wordAboveNumber |=
          (cell.equals("-") || !Spelling.isMissing(cell)) && Spelling.isDatum(next.cells().get(i));
    }
    return row.data() == 0 && !row.marked() && wordAboveNumber;
  }

  /**
   * Whether the cell that each row has beyond the header is a name, as R writes it. A decimal comma
   * or a forgotten name also makes rows wider, so the first cells must look the part: all
   * different, and quoted, or words, or rising whole numbers.
   */
  private static boolean hasRowNames(List<Row> body, Row header, SeparatorTrial sample) {
    var seen = new HashSet<String>();
    double previous = 0;
    boolean wider = false;
    for (Row row : body) {
      String first = row.cells().getFirst();
      boolean rising = first.matches("\\d{1,9}") && Double.parseDouble(first) > previous;
      previous = rising ? Double.parseDouble(first) : previous;
      boolean named = row.startsQuoted() || rising || !Spelling.isNumber(first);
      wider |= !row.marked() && row.count() > header.count();
      if (!row.marked() && !(named && seen.add(first))) {
        return false;
      }
    }
    return wider && sample.width() > header.width();
  }
}
