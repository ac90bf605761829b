package dev.tilechol.inputs.table;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.files.MatrixFiles;
import dev.tilechol.inputs.files.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A symmetric matrix as a table of numbers, with or without the names of its rows and columns. */
public final class MatrixTables {
  private MatrixTables() {}

  /** Reads a symmetric matrix from a table, or from either of the {@link MatrixFiles}. */
  public static SymmetricMatrix readSymmetric(Source source) {
    var request = new TableRequest(List.of(), List.of(), true);
    return source.read(
        in ->
            MatrixFiles.recognizes(in)
                ? MatrixFiles.readSymmetric(source.name(), in)
                : matrix(TableReader.read(source.name(), in, request)));
  }

  /**
   * Names that are numbers look like entries, so the shape tells them, and symmetry confirms it.
   */
  private static SymmetricMatrix matrix(Table table) throws IOException {
    var columns = new ArrayList<>(table.columns());
    int rows = table.size();
    if (!columns.stream().allMatch(Column::holdsOnlyWords)) {
      columns.removeIf(Column::holdsOnlyWords);
    }
    Column first = columns.getFirst();
    List<String> cells = IntStream.range(0, rows).mapToObj(first::text).toList();
    // Without a header, the corner between the two kinds of names holds a word or nothing.
    boolean corner = !table.hasHeader() && !Spelling.isNumber(cells.getFirst());
    if (columns.size() > 1
        && (first.name().isEmpty()
            || (corner && areNames(cells.subList(1, rows)))
            || (columns.size() == rows + 1 && areNames(cells)))) {
      columns.removeFirst();
    }
    boolean columnNames =
        !table.hasHeader()
            && rows == columns.size() + 1
            && areNames(columns.stream().map(column -> column.text(0)).toList());
    int top = columnNames ? 1 : 0;
    if (columns.size() == 3 && rows > 4) {
      throw BadInputException.inFile(
          table.name(),
          "the matrix is "
              + rows
              + " by 3; it must be square. A list of entries needs a first line"
              + " such as \"%%MatrixMarket matrix coordinate real symmetric\".");
    }
    table.interpret(columns);
    return MatrixFiles.symmetric(
        table.name(),
        rows - top,
        columns.size(),
        columns.stream()
            .flatMapToDouble(column -> Arrays.stream(column.allNumbers("a matrix"), top, rows))
            .iterator());
  }

  private static boolean areNames(List<String> cells) {
    return cells.size() > 1
        && cells.stream().distinct().filter(cell -> cell.matches("\\d+")).count() == cells.size();
  }
}
