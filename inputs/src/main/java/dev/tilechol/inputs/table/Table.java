package dev.tilechol.inputs.table;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.MatrixFiles;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.inputs.files.TextReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table that has been read: its columns, and the line of each row. For one thread at a time. */
public final class Table {
  /** With its position, the name of a column in a file that has no header. */
  static final String UNNAMED = "column_";

  private static final int NAMES_SHOWN = 40;

  private final String name;
  private final TableRequest request;
  private final TableLayout layout;
  private final List<Column> columns = new ArrayList<>();
  private final long[] lines;
  private final List<String> warnings;
  private final Map<String, Column> axes = new HashMap<>();
  private List<Column> interpreted = List.of();
  private @Nullable Boolean decimalCommas;
  private @Nullable Boolean decimalPoints;

  Table(
      String name,
      TableRequest request,
      TableLayout layout,
      Cells[] cells,
      long[] lines,
      List<String> warnings) {
    this.name = name;
    this.request = request;
    this.layout = layout;
    this.lines = lines;
    this.warnings = List.copyOf(warnings);
    for (int c = 0; c < cells.length; c++) {
      columns.add(new Column(this, layout.names().get(c), cells[c], false));
    }
  }

  /**
   * Reads a table. Names that it is likely to have help to tell the header from the lines near it.
   */
  public static Table read(Source source, List<String> expectedNames) {
    return read(source, new TableRequest(expectedNames, List.of(), false));
  }

  /** Reads a table. */
  public static Table read(Source source, TableRequest request) {
    return source.read(
        in -> {
          if (MatrixFiles.recognizes(in)) {
            throw BadInputException.inFile(
                source.name(), "this is a matrix file; a table of points must be text such as CSV");
          }
          return TableReader.read(source.name(), in, request);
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

  /**
   * Names the columns that will be read. Only they bear on one another, as by their decimal marks,
   * and only they are tidied when they are written again.
   */
  public void interpret(List<Column> wanted) {
    interpreted = List.copyOf(wanted);
    decimalCommas = null;
    decimalPoints = null;
  }

  /** The coordinates of a column of points, or else that column alone. */
  public List<Column> axes(Column column) {
    var found = new ArrayList<Column>();
    for (int axis = 0, count = column.pointDimensions(); axis < count; axis++) {
      int index = axis;
      found.add(
          axes.computeIfAbsent(
              column.name() + "_" + "xyz".charAt(axis),
              axisName ->
                  new Column(this, axisName, PointCells.axis(column, size(), index), true)));
    }
    return found.isEmpty() ? List.of(column) : found;
  }

  /**
   * The column of this name, in any case unless two differ in nothing else. The coordinates of a
   * column of points named p are p_x, p_y and p_z.
   */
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
    if (found.isEmpty() && key.matches(".+_[xyz]")) {
      String points = key.substring(0, key.length() - 2);
      return columns.stream()
          .filter(column -> Names.key(column.name()).equals(points))
          .flatMap(column -> axes(column).stream())
          .filter(axis -> Names.key(axis.name()).equals(key))
          .findFirst();
    }
    return found.stream().findFirst();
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

  TableRequest request() {
    return request;
  }

  List<Column> interpreted() {
    return interpreted;
  }

  boolean showsDecimalCommas() {
    if (decimalCommas == null) {
      decimalCommas = interpreted.stream().anyMatch(Column::showsDecimalCommas);
    }
    return decimalCommas;
  }

  boolean showsDecimalPoints() {
    if (decimalPoints == null) {
      decimalPoints = interpreted.stream().anyMatch(Column::showsDecimalPoints);
    }
    return decimalPoints;
  }
}
