package dev.tilechol.inputs.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.TilecholException;
import dev.tilechol.inputs.files.InputLimits;
import dev.tilechol.inputs.files.TextReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a table in one pass, and keeps the text of their cells by column. */
final class TableReader {
  /** The header must lie within this many characters, and within TOP_LINES, comments aside. */
  private static final int TOP_CHARACTERS = 2 * InputLimits.LINE_CHARACTERS;

  private static final int TOP_LINES = 10 * SeparatorTrial.ROWS;
  private static final int NAMES_SEEN = 50;
  private static final int MOST_SUMMARIES = 12;

  private final String file;
  private final TableRequest request;
  private final TableLayout layout;
  private final int fileBytes;
  private final Cells[] columns;
  private final List<String> warnings;
  private final Tally shortRows = new Tally();
  private final Tally commentedRows = new Tally();
  private long[] lines = new long[16];
  private int size;
  private int rowsBeforeNotes;
  private long firstNote;
  private @Nullable BadInputException misfit;
  private long bytes;
  private long nextMemoryCheck;

  /** Lines of one kind, of which the user is told once. */
  private static final class Tally {
    private long count;
    private long first;

    void add(long line) {
      first = count++ == 0 ? line : first;
    }
  }

  private TableReader(String file, TableRequest request, TableLayout layout, int fileBytes) {
    this.request = request;
    this.fileBytes = fileBytes;
    this.file = file;
    this.layout = layout;
    this.warnings = new ArrayList<>(layout.warnings());
    this.columns = new Cells[layout.names().size()];
    for (int c = 0; c < columns.length; c++) {
      columns[c] = new Cells();
    }
  }

  static Table read(String file, InputStream in, TableRequest request) throws IOException {
    byte[] bytes = InputLimits.readTable(file, in);
    var text = TextReader.of(file, bytes);
    String top = top(text);
    TableLayout layout = TableLayout.of(file, top, request);
    var again = new PushbackReader(text, top.length() + 1);
    again.unread(top.toCharArray());
    return new TableReader(file, request, layout, bytes.length)
        .readRows(new Records(again, layout.separator(), layout.padded(), layout.firstLine()));
  }

  /** The first lines of the text, each of them whole. */
  private static String top(Reader text) throws IOException {
    var top = new StringBuilder();
    var block = new char[1 << 13];
    int lines = 0;
    for (int count = 0; count >= 0; count = text.read(block)) {
      top.append(block, 0, count);
      for (int i = 1; i < count; i++) {
        boolean starts = block[i - 1] == '\n' || block[i - 1] == '\r';
        lines += starts && "#%\r\n".indexOf(block[i]) < 0 ? 1 : 0;
      }
      if (lines > TOP_LINES || top.length() > TOP_CHARACTERS) {
        for (int c = text.read(); c >= 0; c = c == '\n' || c == '\r' ? -1 : text.read()) {
          top.append((char) c);
        }
        break;
      }
    }
    return top.toString();
  }

  private Table readRows(Records records) {
    try {
      while (records.next()) {
        if (!records.holds(layout.header()) && !isComment(records)) {
          take(records);
        }
      }
    } catch (CsvParseException e) {
      throw explain(e, records.line());
    }
    return finish();
  }

  /** Lines of words are notes if the file ends with them, and rows if data follow. */
  private void take(Records record) {
    boolean blanks = layout.separator() == Records.BLANKS;
    boolean fits = !isWide(record) && (!blanks || record.count() >= columns.length);
    boolean note = isNote(record);
    if (!fits && misfit == null) {
      misfit = ragged(record);
    }
    if (!note && misfit != null) {
      throw misfit;
    }
    if (fits) {
      add(record);
    }
    rowsBeforeNotes = note ? rowsBeforeNotes : size;
    firstNote = !note ? 0 : firstNote == 0 ? record.line() : firstNote;
  }

  private boolean isComment(Records record) {
    if (!record.isMarked()) {
      return false;
    }
    List<String> cells = record.cells();
    boolean blanks = layout.separator() == Records.BLANKS;
    long data = cells.stream().filter(Spelling::isDatum).count();
    boolean full = record.count() >= columns.length;
    boolean likeRow =
        data > 0
            ? (full || (!blanks && data > 1)) && record.filled() <= columns.length + 1
            : full
                && layout.labels().allSamples()
                && columns.length > 1
                && cells.stream().skip(1).allMatch(request::isMissing);
    if (!likeRow) {
      return true;
    }
    // Between spaces, a lone mark is no name but the start of a comment.
    boolean lone = blanks && (cells.getFirst().length() == 1 || data < 2);
    if (!lone && layout.labels().isName(cells.getFirst())) {
      return false;
    }
    commentedRows.add(record.line());
    return true;
  }

  private boolean isWide(Records record) {
    return record.filled() > columns.length && record.count() > layout.room();
  }

  private boolean isNote(Records record) {
    boolean regular = record.count() >= columns.length && !isWide(record);
    if (columns.length == 1
        || size == 0
        || (regular && (record.filled() > 1 || layout.labels().allSamples()))) {
      return false;
    }
    List<String> cells = record.cells();
    String first = cells.getFirst();
    if (Spelling.isDatum(first) || request.isMissing(first)) {
      return false;
    }
    // Where rows start with a label, one with a number or the full width is a row that lacks cells.
    return Spelling.isDatum(columns[0].get(0))
        || (!regular && cells.stream().noneMatch(Spelling::isDatum));
  }

  private void add(Records record) {
    if (record.count() < columns.length) {
      shortRows.add(record.line());
    }
    for (int c = 0; c < columns.length; c++) {
      bytes += Integer.BYTES + columns[c].add(record, c);
    }
    if (size == lines.length) {
      lines = Arrays.copyOf(lines, 2 * size);
    }
    lines[size++] = record.line();
    bytes += Long.BYTES;
    if (bytes > nextMemoryCheck || size > InputLimits.ROWS) {
      checkLimits(file + ":" + record.line());
    }
  }

  private void checkLimits(String place) {
    InputLimits.require(place, size, InputLimits.ROWS, "rows");
    for (Cells column : columns) {
      InputLimits.require(
          place, column.characters(), InputLimits.COLUMN_CHARACTERS, "characters in one column");
    }
    // Arrays that double can be half empty, and one is there twice while it is copied.
    InputLimits.requireMemory(
        place, "reading only this far", fileBytes + 2.5 * bytes + 2 * TOP_CHARACTERS);
    nextMemoryCheck = bytes + (1 << 18);
  }

  private BadInputException ragged(Records record) {
    boolean wide = record.filled() > columns.length;
    String counts =
        "this line has "
            + (wide ? record.filled() : record.count())
            + " cells, and the "
            + (layout.header().isEmpty() ? "table" : "header")
            + " has "
            + columns.length;
    String cause =
        switch (layout.separator()) {
          case ',' ->
              "A comma inside a number, as in 1,5 or 1,234, or inside text needs quotes around the cell.";
          case Records.BLANKS ->
              "Between spaces, a missing value must be written as NA, and a name or text with spaces needs quotes.";
          default ->
              "Every column needs a name, and a separator inside text needs quotes around the cell.";
        };
    return BadInputException.atLine(file, record.line(), counts + ". " + cause);
  }

  private RuntimeException explain(CsvParseException failure, long line) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof TilecholException known) {
        return known;
      }
      if (String.valueOf(cause.getMessage()).contains("maximum buffer size")) {
        return TextReader.tooLong(file, line, "quoted text that starts here is never closed, or");
      }
    }
    return BadInputException.atLine(
        file, line, "a quote in the row that starts here is never closed, or stands inside a cell");
  }

  private Table finish() {
    int kept = rowsBeforeNotes;
    int summaries = layout.labels().allSamples() ? 0 : summaries(kept);
    if (summaries > 0) {
      kept -= summaries;
      firstNote = lines[kept];
    }
    if (kept == 0) {
      throw BadInputException.inFile(file, "it has a header but no rows");
    }
    if (firstNote > 0) {
      warnings.add(
          file
              + ":"
              + firstNote
              + ": skipped the rest of the file, from this line, as totals or notes");
    }
    if (shortRows.count > 0 && shortRows.first <= lines[kept - 1]) {
      warn(shortRows, "fewer cells than the table has columns; the last ones count as empty");
    }
    if (commentedRows.count > 0) {
      warn(commentedRows, "the mark of a comment before what looks like data; skipped");
    }
    return new Table(file, request, layout, columns, Arrays.copyOf(lines, kept), warnings);
  }

  /** How many of the last rows sum up the others. */
  private int summaries(int rows) {
    var labels = new ArrayList<String>();
    for (int row = Math.max(1, rows - MOST_SUMMARIES); row < rows; row++) {
      labels.add(label(row));
    }
    return RowLabels.summaries(labels);
  }

  /**
   * A row's first words, unless a row above has the same there. After numbers, they must stand in a
   * column of names, and not in one of categories or remarks.
   */
  private String label(int row) {
    boolean first = true;
    for (int c = 0; c < columns.length; c++) {
      Cells column = columns[c];
      String cell = column.get(row);
      if (!cell.isEmpty() && !Spelling.isDatum(cell)) {
        boolean ofNames =
            IntStream.range(0, Math.min(row, NAMES_SEEN)).allMatch(r -> isNew(column, r));
        return isNew(column, row) && (first || ofNames) ? cell : "";
      }
      first &= cell.isEmpty() || layout.names().get(c).isEmpty();
    }
    return "";
  }

  private static boolean isNew(Cells column, int row) {
    String cell = column.get(row);
    return !cell.isEmpty() && column.indexOf(cell) == row;
  }

  private void warn(Tally tally, String what) {
    String which =
        tally.count == 1 ? "this line has " : tally.count + " lines, from this one on, have ";
    warnings.add(file + ":" + tally.first + ": " + which + what);
  }
}
