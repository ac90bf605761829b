package dev.tilechol.inputs.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.MatrixFiles;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.inputs.files.TextReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;

/** Columns of numbers, such as right-hand sides and results, in tables and matrix files alike. */
public final class ColumnFiles {
  private enum Format {
    CSV,
    TSV,
    MATRIX_MARKET,
    NPY
  }

  private ColumnFiles() {}

  /** Reads one array for each column, from a file that must have the given number of full rows. */
  public static double[][] read(Source source, int rows) {
    return source.read(
        in ->
            MatrixFiles.recognizes(in)
                ? MatrixFiles.readColumns(source.name(), in, rows)
                : numbers(
                    TableReader.read(
                        source.name(), in, new TableRequest(List.of(), List.of(), false)),
                    rows));
  }

  /** Refuses a name whose extension promises a format that is not written. */
  public static void checkFormat(Path path) {
    var _ = format(path);
  }

  /** Refuses a column that has the name of a result. */
  public static void checkNames(List<Column> passedThrough, List<String> names) {
    for (Column column : passedThrough) {
      if (names.contains(Names.key(column.name()))) {
        throw BadInputException.inFile(
            column.file(),
            "its column "
                + TextReader.quote(column.name())
                + " clashes with a result of that name. Rename it.");
      }
    }
  }

  /** Writes named columns of one length in the format of the extension. NaN is a missing value. */
  public static void write(OutputFile file, List<String> names, double[][] columns) {
    write(file, List.of(), names, columns);
  }

  /** Writes some columns of one table and then the results. The matrix formats leave out text. */
  public static void write(
      OutputFile file, List<Column> first, List<String> names, double[][] columns) {
    checkNames(first, names);
    Format format = format(file.path());
    boolean packed = lowerCaseName(file.path()).endsWith(".gz");
    file.write(
        bytes -> {
          try (OutputStream out = packed ? new GZIPOutputStream(bytes, 1 << 16) : bytes) {
            switch (format) {
              case CSV -> writeTable(out, ',', first, names, columns);
              case TSV -> writeTable(out, '\t', first, names, columns);
              case MATRIX_MARKET -> MatrixFiles.writeMatrixMarket(out, numbers(first, columns));
              case NPY -> MatrixFiles.writeNpy(out, numbers(first, columns));
            }
          }
        });
  }

  private static void writeTable(
      OutputStream out, char separator, List<Column> first, List<String> names, double[][] columns)
      throws IOException {
    var header = new ArrayList<String>();
    var codes = new ArrayList<Boolean>();
    var cells = new ArrayList<IntFunction<String>>();
    for (Column column : first) {
      header.add(asText(column.name()));
      boolean code = !column.name().isEmpty() && column.holdsQuotedCodes();
      codes.add(code);
      cells.add(
          column.isInterpreted() && !code && column.holdsNumbers()
              ? column::plainText
              : row -> asText(column.text(row)));
    }
    for (int c = 0; c < columns.length; c++) {
      double[] values = columns[c];
      header.add(asText(names.get(c)));
      cells.add(row -> Double.isNaN(values[row]) ? "" : Double.toString(values[row]));
    }
    // Quotes are what makes labels of NA and of codes, so those keep them.
    var quoted = new boolean[cells.size()];
    var quotes =
        new QuoteStrategy() {
          @Override
          public boolean quoteValue(int line, int field, String value) {
            return quoted[field];
          }
        };
    try (var csv =
        CsvWriter.builder()
            .quoteStrategy(quotes)
            .fieldSeparator(separator)
            .lineDelimiter(LineDelimiter.LF)
            .build(out)) {
      csv.writeRecord(header);
      var record = new String[cells.size()];
      for (int row = 0; row < columns[0].length; row++) {
        for (int c = 0; c < record.length; c++) {
          record[c] = cells.get(c).apply(row);
          quoted[c] =
              c < first.size()
                  && first.get(c).isQuoted(row)
                  && (codes.get(c) || record[c].equals("NA"));
        }
        csv.writeRecord(record);
      }
    }
  }

  /** Puts an apostrophe before text that a spreadsheet would run as a formula. */
  private static String asText(String cell) {
    boolean formula = cell.length() > 1 && "=+-@".indexOf(cell.charAt(0)) >= 0;
    return formula && !Spelling.isNumber(cell) ? "'" + cell : cell;
  }

  private static double[][] numbers(List<Column> first, double[][] columns) {
    var all = new ArrayList<double[]>();
    for (Column column : first) {
      if (column.holdsNumbers() && !column.name().isEmpty()) {
        all.add(column.numbers());
      }
    }
    all.addAll(List.of(columns));
    return all.toArray(new double[0][]);
  }

  private static double[][] numbers(Table table, int rows) {
    if (table.size() != rows) {
      String lines = " on lines " + table.line(0) + " to " + table.line(table.size() - 1);
      throw BadInputException.inFile(
          table.name(),
          "it has " + table.size() + " rows" + lines + ", and the matrix has " + rows);
    }
    var columns = new ArrayList<>(table.columns());
    // R and pandas write the names of the rows in a first column that has no name.
    if (columns.size() > 1 && columns.getFirst().name().isEmpty()) {
      columns.removeFirst();
    }
    if (!columns.stream().allMatch(Column::holdsOnlyWords)) {
      columns.removeIf(Column::holdsOnlyWords);
    }
    table.interpret(columns);
    return columns.stream()
        .map(column -> column.allNumbers("a right-hand side"))
        .toArray(double[][]::new);
  }

  private static Format format(Path path) {
    String name = lowerCaseName(path).replaceFirst("\\.gz$", "");
    return switch (name.substring(name.contains(".") ? name.lastIndexOf('.') : name.length())) {
      case ".csv", ".txt", "" -> Format.CSV;
      case ".tsv" -> Format.TSV;
      case ".mtx" -> Format.MATRIX_MARKET;
      case ".npy" -> Format.NPY;
      default ->
          throw BadInputException.inFile(
              path.toString(),
              "cannot write this format; end the name in .csv, .tsv, .mtx or .npy");
    };
  }

  private static String lowerCaseName(Path path) {
    return String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
  }
}
