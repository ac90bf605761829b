package dev.tilechol.inputs.table;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.InputLimits;
import dev.tilechol.inputs.table.SeparatorTrial.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * How a file lays out its table, as judged from its first lines.
 *
 * @param padded whether spaces follow the separators
 * @param header the filled cells of the header; none if there is no header
 * @param names one for each column, and empty for a column that has none
 * @param room the cells in the header, with last ones that are empty and so name no column
 * @param firstLine the line of the first row of data
 * @param labels what the first cell of a row says about it
 * @param warnings what the user should know of the judgement
 */
record TableLayout(
    char separator,
    boolean padded,
    List<String> header,
    List<String> names,
    int room,
    long firstLine,
    RowLabels labels,
    List<String> warnings) {

  /** In order of preference. A separator that the text lacks makes it one column. */
  private static final String SEPARATORS = "\t;,| ";

  /** Finds the separator and the header, helped by names that the header is likely to hold. */
  static TableLayout of(String file, String top, TableRequest request) {
    // Fixed-width exports pad text with NUL, but hold no other control characters.
    int nul = top.indexOf('\0');
    if (nul >= 0
        && (nul < 2 || top.chars().filter(c -> c > 0 && c < '\t').count() > top.length() / 100)) {
      throw BadInputException.inFile(
          file, "this is not text, or is UTF-16 with no byte-order mark; save it as CSV in UTF-8");
    }
    return Gslib.layout(top).orElseGet(() -> delimited(file, top, request));
  }

  private static TableLayout delimited(String file, String top, TableRequest request) {
    Set<String> keys = request.keys();
    SeparatorTrial sample = bestSample(top, keys);
    Row header = sample.header();
    List<Row> body = sample.body();
    var warnings = new ArrayList<String>();
    while (body.size() > 1) {
      String kind = LeadingRows.kind(header, body, request);
      if (kind.isEmpty()) {
        break;
      }
      warnings.add(file + ":" + body.getFirst().line() + ": skipped this line as " + kind);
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
    } else {
      if (widest(body, sample) == header.width() + 1 && hasRowNames(body, header, sample)) {
        if (body.stream().noneMatch(Row::startsQuoted) && couldLackLastName(body, header, keys)) {
          throw BadInputException.atLine(
              file,
              header.line(),
              "the header has a name fewer than the rows have cells, and that is ambiguous: the first"
                  + " column or the last could lack it. Give every column a name.");
        }
        names.add("");
      }
      names.addAll(header.cells());
    }
    InputLimits.require(file, names.size(), InputLimits.COLUMNS, "columns");
    // A column that was asked for holds no names.
    boolean named =
        header == null
            ? body.stream()
                .anyMatch(
                    row ->
                        !row.marked()
                            && !Spelling.isDatum(row.cells().getFirst())
                            && row.data() > 1)
            : !keys.contains(Names.key(names.getFirst()));
    return new TableLayout(
        sample.separator(),
        sample.padded(),
        header == null ? List.of() : header.cells(),
        names,
        header == null ? 0 : header.count(),
        body.getFirst().line(),
        RowLabels.of(body, names.size(), named && request.everyRow()),
        warnings);
  }

  private static SeparatorTrial bestSample(String top, Set<String> keys) {
    if (top.startsWith("sep=") && top.length() > 5 && SEPARATORS.indexOf(top.charAt(4)) >= 0) {
      return new SeparatorTrial(top.substring(5), top.charAt(4), keys);
    }
    var best = new SeparatorTrial(top, SEPARATORS.charAt(0), keys);
    for (char separator : SEPARATORS.substring(1).toCharArray()) {
      if (top.indexOf(separator) >= 0 || (separator == Records.BLANKS && top.contains("\t"))) {
        var other = new SeparatorTrial(top, separator, keys);
        best = SeparatorTrial.BY_FIT.compare(other, best) > 0 ? other : best;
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

  /** Whether the names also make sense where they stand, with the first for the rows' labels. */
  private static boolean couldLackLastName(List<Row> body, Row header, Set<String> keys) {
    boolean any = false;
    for (int c = 0; c < header.width(); c++) {
      int column = c;
      if (keys.contains(Names.key(header.cells().get(c)))) {
        if (c == 0 || body.stream().noneMatch(row -> Spelling.isDatum(row.cell(column)))) {
          return false;
        }
        any = true;
      }
    }
    return any;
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
    return wider && !header.cells().getFirst().isEmpty() && sample.width() > header.width();
  }
}
