package dev.tilechol.inputs.table;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.MatrixFiles;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.inputs.files.TextReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table that has been read: its columns, and the line of each row. For one thread at a time. */
public final class Table {
  /** With its position, the name of a column in a file that has no header. */
  static final String UNNAMED = "column_";

  private static final int NAMES_SHOWN = 40;

  private final String name;
  private final TableLayout layout;
  private final List<Column> columns = new ArrayList<>();
  private final long[] lines;
  private final List<String> warnings;
  private @Nullable Boolean decimalCommas;

  Table(String name, TableLayout layout, Cells[] cells, long[] lines, List<String> warnings) {
    this.name = name;
    this.layout = layout;
    this.lines = lines;
    this.warnings = List.copyOf(warnings);
    for (int c = 0; c < cells.length; c++) {
      columns.add(new Column(this, layout.names().get(c), cells[c]));
    }
  }

  /**
   * Reads a table. Names that it is likely to have help to tell the header from the lines near it.
   */
  public static Table read(Source source, Collection<String> expectedNames) {
    return source.read(
        in -> {
          if (MatrixFiles.recognizes(in)) {
            throw BadInputException.inFile(
                source.name(), "this is a matrix file; a table of points must be text such as CSV");
          }
          return TableReader.read(source.name(), in, expectedNames);
        });
  }

  /** The name of the file. */
  public String name() {
    return name;
  }

  /** The number of rows, which is at least 1. */
  public int size() {
    return lines.length;
  }

  /** The line of the file, counted from 1, on which a row starts. */
  public long line(int row) {
    return lines[row];
  }

  /** Whether the file names its columns. */
  public boolean hasHeader() {
    return !layout.header().isEmpty();
  }

  /** What the reader skipped or assumed that the user should know of. */
  public List<String> warnings() {
    return warnings;
  }

  /** The columns that have a name or a value, from left to right. */
  public List<Column> columns() {
    var used = new ArrayList<Column>();
    for (Column column : columns) {
      if (!column.isEmpty() || (hasHeader() && !column.name().isEmpty())) {
        used.add(column);
      }
    }
    return used;
  }

  /** The column of this name, in any case unless two differ in nothing else. */
  public Optional<Column> find(String wanted) {
    var exact = new ArrayList<Column>();
    var loose = new ArrayList<Column>();
    String key = Names.key(wanted);
    for (Column column : columns) {
      if (!key.isEmpty() && Names.key(column.name()).equals(key)) {
        (column.name().equals(Names.strip(wanted)) ? exact : loose).add(column);
      }
    }
    List<Column> found = exact.isEmpty() ? loose : exact;
    if (found.size() > 1) {
      String both =
          (columns.indexOf(found.get(0)) + 1) + " and " + (columns.indexOf(found.get(1)) + 1);
      throw BadInputException.inFile(
          name,
          "columns "
              + both
              + " are both named "
              + TextReader.quote(wanted)
              + ". Rename one, or give its number.");
    }
    return found.isEmpty() ? Optional.empty() : Optional.of(found.getFirst());
  }

  /** The column of this name or else of this number, from 1. A refusal suggests what was meant. */
  public Column column(String wanted) {
    Optional<Column> named = find(wanted);
    if (named.isPresent()) {
      return named.get();
    }
    String number = Names.strip(wanted).replace(UNNAMED, "");
    if (number.matches("[1-9]\\d{0,8}") && Integer.parseInt(number) <= columns.size()) {
      return columns.get(Integer.parseInt(number) - 1);
    }
    String guess =
        Names.nearest(wanted, hasHeader() ? layout.names() : List.of())
            .map(near -> " Did you mean " + TextReader.quote(near) + "?")
            .orElse("");
    throw BadInputException.inFile(
        name, "no column " + TextReader.quote(wanted) + "." + guess + " " + describeColumns());
  }

  /** A sentence that tells the user which columns there are. */
  public String describeColumns() {
    if (!hasHeader()) {
      return "The file has no header, so give its columns by number, from 1 to "
          + columns.size()
          + ".";
    }
    List<String> names =
        layout.names().stream().filter(column -> !column.isEmpty()).map(TextReader::quote).toList();
    int hidden = Math.max(0, names.size() - NAMES_SHOWN);
    return "The columns are "
        + String.join(", ", names.subList(0, names.size() - hidden))
        + (hidden > 0 ? " and " + hidden + " more." : ".");
  }

  char separator() {
    return layout.separator();
  }

  boolean showsDecimalCommas() {
    if (decimalCommas == null) {
      decimalCommas = false;
      for (Column column : columns) {
        decimalCommas = decimalCommas || column.showsDecimalCommas();
      }
    }
    return decimalCommas;
  }
}
