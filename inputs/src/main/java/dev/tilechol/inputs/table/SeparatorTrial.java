package dev.tilechol.inputs.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The top of a file as one separator splits it: where the header is, and how well it all fits. */
final class SeparatorTrial {
  /** The sample ends at this many rows with several numbers, enough to outvote a preamble. */
  static final int ROWS = 100;

  /**
   * The better reading is the greater. One that shows the names and gives every row its cells wins;
   * among those, a mark that no number holds beats commas and spaces, which cells are full of.
   */
  static final Comparator<SeparatorTrial> BY_FIT =
      Comparator.comparing((SeparatorTrial trial) -> trial.hits > 0)
          .thenComparing(trial -> trial.regular)
          .thenComparing(trial -> trial.regular && trial.header != null)
          .thenComparing(
              trial -> trial.isStrict() && trial.body().stream().anyMatch(row -> row.data() > 1))
          .thenComparingInt(trial -> trial.regular ? trial.hits : 0)
          .thenComparing(SeparatorTrial::isStrict)
          .thenComparingLong(SeparatorTrial::score);

  private static final int STRAY_QUOTES = 5;

  /**
   * One record.
   *
   * @param cells up to the last that is not empty
   * @param count the number of cells, empty last ones included
   * @param data how many of them are numbers or dates
   * @param marked whether it starts as a comment does
   */
  record Row(
      long line, List<String> cells, int count, int data, boolean marked, boolean startsQuoted) {
    int width() {
      return cells.size();
    }

    String cell(int index) {
      return index < width() ? cells.get(index) : "";
    }

    /** Whether it reads 0, 1, ... as the header does that pandas gives to unnamed columns. */
    boolean countsFromZero() {
      int index = cells.getFirst().isEmpty() ? 1 : 0;
      for (int c = index; c < width(); c++) {
        if (!cells.get(c).equals(Integer.toString(c - index))) {
          return false;
        }
      }
      return true;
    }
  }

  private final char separator;
  private final boolean padded;
  private final List<Row> rows = new ArrayList<>();
  private final int width;
  private final @Nullable Row header;
  private final int hits;
  private final boolean regular;

  /** The keys are those of the names that the header is expected to hold. */
  SeparatorTrial(String text, char separator, Set<String> keys) {
    this.separator = separator;
    this.padded =
        separator != Records.BLANKS && (text.contains(separator + " ") || text.contains("\" "));
    for (long line = 1, tries = 0; line > 0 && tries < STRAY_QUOTES; tries++) {
      line = split(text, line);
    }
    this.width = usualWidth();
    Row named = null;
    int most = 0;
    for (Row row : rows) {
      Row candidate = row.marked() ? unmarked(row) : row;
      int found = hits(candidate, keys);
      boolean fits = !row.marked() || candidate.width() == width;
      boolean better = found > most || (found == most && named != null && named.marked());
      if (fits && better && (found > 1 || (row.data() == 0 && row.width() >= width - 1))) {
        named = candidate;
        most = found;
      }
    }
    this.hits = most;
    this.header = named == null ? lastWordsAboveData() : named;
    this.regular = isRegular();
  }

  char separator() {
    return separator;
  }

  boolean padded() {
    return padded;
  }

  /** The number of cells that most rows of data fill. */
  int width() {
    return width;
  }

  @Nullable Row header() {
    return header;
  }

  /** The rows below the header, or from the first with data if there is no header. */
  List<Row> body() {
    int first = 0;
    while (first < rows.size() && precedesBody(rows.get(first))) {
      first++;
    }
    return rows.subList(first, rows.size());
  }

  /** The first line above the body that could be a row of data, or 0. */
  long lineOfSkippedNumbers() {
    for (Row row : rows.subList(0, rows.size() - body().size())) {
      boolean likeData =
          header == null
              ? row.data() > 0
              : row.line() < header.line() && row.data() > 1 && row.width() >= width;
      if (likeData && !row.marked()) {
        return row.line();
      }
    }
    return 0;
  }

  private boolean isStrict() {
    return regular && separator != ',' && separator != Records.BLANKS;
  }

  /** Whether there are several columns, and every row with a number fits them. */
  private boolean isRegular() {
    List<Row> data = body().stream().filter(row -> row.data() > 0 && !row.marked()).toList();
    if (width < 2 || data.isEmpty() || data.getFirst().cells().getFirst().endsWith(",")) {
      return false;
    }
    Row first = data.getFirst();
    if (header == null) {
      return data.stream().allMatch(row -> fits(row) || row.count() == first.count());
    }
    boolean named =
        separator == Records.BLANKS
            ? header.width() == width - (first.startsQuoted() && header.width() < width ? 1 : 0)
            : header.width() > 1 && (header.count() >= width || first.startsQuoted() || hits > 1);
    return named && data.stream().allMatch(this::fits);
  }

  private boolean fits(Row row) {
    return (header == null || separator == Records.BLANKS)
        ? row.width() == width
        : row.count() <= header.count()
            || row.width() <= header.width() + (width > header.width() ? 1 : 0);
  }

  /** Grows with the numbers that this reading puts in rows of the right width. */
  private long score() {
    long data = 0;
    for (Row row : body()) {
      data += fits(row) && !row.marked() ? row.data() : 0;
    }
    int trust = header == null ? 2 : hits == 0 ? 4 : 5;
    return 1000 * data * trust + hits;
  }

  private boolean precedesBody(Row row) {
    if (header != null) {
      return row.line() <= header.line() || (row.marked() && row.width() < width - 1);
    }
    boolean sentence = row.width() != width && !Spelling.isDatum(row.cells().getFirst());
    boolean comment = row.marked() && (row.width() != width || row.data() < 2);
    return comment || sentence || (row.data() == 0 && !isBlankRow(row));
  }

  /** Adds rows from a line on. Returns the line after one with stray quotes, or else 0. */
  private long split(String text, long firstLine) {
    int withData = 0;
    var records = new Records(new StringReader(text), separator, padded, firstLine);
    try {
      while (withData < ROWS && records.next()) {
        List<String> cells = records.cells();
        int data = 0;
        for (String cell : cells) {
          data += Spelling.isDatum(cell) ? 1 : 0;
        }
        rows.add(
            new Row(
                records.line(),
                cells,
                records.count(),
                data,
                records.isMarked(),
                records.isQuoted(0)));
        withData += data > 1 && !records.isMarked() ? 1 : 0;
      }
    } catch (CsvParseException _) {
      // Stray quotes do no harm in a title. Below the header the line counts as a row of unknown
      // cells, which the reading of the whole file will refuse.
      rows.add(new Row(records.line(), List.of("?"), 1, 0, false, false));
      return records.line() < text.lines().count() ? records.line() + 1 : 0;
    }
    return 0;
  }

  /** Rows vote with their numbers, so that many lines of "key,value" lose to a few of data. */
  private int usualWidth() {
    var votes = new HashMap<Integer, Integer>();
    int usual = 0;
    int most = 0;
    for (Row row : rows) {
      int total = votes.getOrDefault(row.width(), 0) + (row.marked() ? 0 : row.data());
      votes.put(row.width(), total);
      if (total > 0 && total >= most) {
        usual = row.width();
        most = total;
      }
    }
    return usual;
  }

  /**
   * The header when no expected name shows it: words, about as many as the data below has cells.
   */
  private @Nullable Row lastWordsAboveData() {
    Row words = null;
    for (Row row : rows) {
      Row candidate = row.marked() ? unmarked(row) : row;
      // Names that are numbers: as pandas counts them, or as R quotes them above named rows.
      boolean counted = row.cells().getFirst().isEmpty() && row.countsFromZero();
      boolean quoted = row.startsQuoted() && row.data() == row.width() && row.width() == width - 1;
      if (row.line() == 1 && (counted || (quoted && row.count() == row.width()))) {
        return row;
      }
      if (!row.marked() && row.data() > 0 && row.width() >= width && isLikeNext(row)) {
        break;
      }
      boolean fits =
          row.marked()
              ? candidate.width() == width && (words == null || words.marked())
              : row.width() >= Math.max(width - 1, row.startsQuoted() ? 1 : Math.min(width, 2));
      if (fits && candidate.data() == 0 && !isBlankRow(row)) {
        words = candidate;
      }
    }
    return words;
  }

  /** Tells a first row of data from a title with a number in it, which a row of words follows. */
  private boolean isLikeNext(Row row) {
    int next = rows.indexOf(row) + 1;
    return 2 * row.data() >= row.width() || next == rows.size() || rows.get(next).data() > 0;
  }

  /** Whether every cell stands for a missing value. */
  static boolean isBlankRow(Row row) {
    for (String cell : row.cells()) {
      if (!Spelling.isMissing(cell)) {
        return false;
      }
    }
    return true;
  }

  private static int hits(Row row, Set<String> keys) {
    var found = new HashSet<String>();
    for (String cell : row.cells()) {
      found.add(Names.key(cell));
    }
    found.retainAll(keys);
    return found.size();
  }

  /** A comment read as a header, the way NumPy writes one. */
  private Row unmarked(Row row) {
    var cells = new ArrayList<>(row.cells());
    String first = Names.strip(cells.getFirst().substring(1));
    if (first.isEmpty() && separator == Records.BLANKS) {
      cells.removeFirst();
    } else if (!first.isEmpty()) {
      cells.set(0, first);
    }
    return new Row(row.line(), cells, cells.size(), row.data(), true, false);
  }
}
