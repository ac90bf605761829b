package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;

/** The Matrix Market exchange format, for real and integer matrices and vectors. */
final class MatrixMarket implements StoredMatrix {
  private static final String EXAMPLE = "%%MatrixMarket matrix coordinate real symmetric";

  private final String name;
  private final MatrixMarketTokens words;
  private final boolean vector;
  private final boolean coordinate;
  private final boolean symmetric;
  private final boolean integers;
  private final int rows;
  private final int columns;
  private final long promised;
  private long consumed;
  private long lastLine;

  MatrixMarket(String name, InputStream in) throws IOException {
    this.name = name;
    words = new MatrixMarketTokens(name, in);
    List<String> banner = banner(words);
    vector = banner.get(1).equals("vector");
    coordinate = banner.get(2).equals("coordinate");
    integers = banner.get(3).endsWith("integer");
    symmetric = !banner.get(4).equals("general");
    if (!words.nextLine()) {
      throw BadInputException.inFile(name, "the file is truncated: it ends before the sizes");
    }
    rows = size("rows");
    columns = vector && (coordinate || !words.hasWord()) ? 1 : size("columns");
    if (symmetric && rows != columns) {
      throw words.fault("a symmetric matrix cannot be " + rows + " by " + columns);
    }
    long dense = symmetric ? rows * (rows + 1L) / 2 : (long) rows * columns;
    promised = coordinate ? words.whole("the number of entries") : dense;
    words.endLine(coordinate ? "rows, columns and entries" : "the rows and columns of an array");
    lastLine = words.line();
  }

  static boolean recognizes(InputStream in) throws IOException {
    return TextReader.peek(in, 256).matches("(?is)\\s*%+ *matrixmarket\\b.*");
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public int columns() {
    return columns;
  }

  @Override
  public SymmetricMatrix readSymmetric() throws IOException {
    var symmetry = new Symmetry(name, integers ? 0 : Symmetry.SINGLE_ASYMMETRY, false);
    SymmetricMatrix matrix;
    if (coordinate) {
      matrix = SparseSymmetric.of(rows, readEntries(), symmetric, symmetry);
    } else if (symmetric) {
      matrix = DenseSymmetric.ofLowerColumns(name, rows, this::nextAlone);
    } else {
      matrix = DenseSymmetric.ofWholeColumns(name, rows, this::next, words::line, symmetry);
    }
    requireEnd();
    return matrix;
  }

  @Override
  public double[][] readColumns() throws IOException {
    var values = new double[columns][rows];
    if (coordinate && !symmetric) {
      Triplets entries = readEntries();
      for (int k = 0; k < entries.count(); k++) {
        values[entries.column(k)][entries.row(k)] += entries.value(k);
      }
      return values;
    }
    DenseSymmetric.Values inOrder = columns == 1 ? this::next : this::nextAlone;
    SymmetricMatrix whole = symmetric ? readSymmetric() : null;
    for (int j = 0; j < columns; j++) {
      for (int i = 0; i < rows; i++) {
        values[j][i] = whole == null ? inOrder.next() : whole.get(i, j);
      }
    }
    requireEnd();
    return values;
  }

  /** The five words of the first line, in lower case, if they describe a matrix of real numbers. */
  private static List<String> banner(MatrixMarketTokens words) throws IOException {
    String line = words.wholeLine().toLowerCase(Locale.ROOT).replaceFirst("^%+ *", "");
    // A banner that says nothing of symmetry promises none.
    List<String> banner = List.of((line + " general").split("[\\s\\h]+", 6));
    if (banner.size() < 5) {
      throw words.fault("the first line is incomplete; it should read like \"" + EXAMPLE + "\"");
    }
    if (banner.get(3).equals("complex")) {
      throw words.fault("the matrix is complex; it must be real");
    }
    if (banner.get(3).equals("pattern")) {
      throw words.fault(
          "this is a pattern file, which says where the entries are but not their values");
    }
    if (banner.get(4).equals("skew-symmetric")) {
      throw words.fault("the matrix is skew-symmetric; it must be symmetric");
    }
    requireOneOf(words, banner.get(1), "matrix", "vector");
    requireOneOf(words, banner.get(2), "coordinate", "array");
    requireOneOf(words, banner.get(3), "real", "double", "integer", "unsigned-integer");
    requireOneOf(words, banner.get(4), "general", "symmetric", "hermitian");
    return banner;
  }

  private static void requireOneOf(MatrixMarketTokens words, String found, String... known) {
    if (!List.of(known).contains(found)) {
      throw words.fault(
          "expected " + String.join(" or ", known) + ", but found " + TextReader.quote(found));
    }
  }

  private int size(String what) {
    long size = words.whole("the number of " + what);
    InputLimits.require(name + ":" + words.line(), size, InputLimits.ROWS, what);
    return (int) size;
  }

  private Triplets readEntries() throws IOException {
    InputLimits.require(name + ":" + words.line(), promised, InputLimits.ENTRIES, "entries");
    InputLimits.requireMemory(name, (double) Triplets.PEAK_BYTES * promised + 16.0 * rows);
    var entries = new Triplets((int) promised);
    while (consumed < promised) {
      startLine();
      int row = index("row", rows);
      int column = vector ? 0 : index("column", columns);
      entries.add(row, column, words.number("a value"), words.line());
      words.endLine("a row, a column and a value");
      consumed++;
    }
    requireEnd();
    return entries;
  }

  private int index(String what, int size) {
    long index = words.whole("a " + what);
    if (index < 1 || index > size) {
      String hint = index == 0 ? ". Matrix Market counts from 1." : "";
      throw words.fault(what + " " + index + " lies outside 1 to " + size + hint);
    }
    return (int) index - 1;
  }

  /** The next value of an array that reads the same by rows as by columns. */
  private double next() throws IOException {
    if (!words.hasWord()) {
      startLine();
    }
    consumed++;
    return words.number("a value");
  }

  /** The next value of an array in which several on a line could be a row or part of a column. */
  private double nextAlone() throws IOException {
    double value = next();
    words.endLine("one value");
    return value;
  }

  private void startLine() throws IOException {
    if (!words.nextLine()) {
      String counts = promised + " entries, and it ends after " + consumed;
      throw BadInputException.atLine(
          name, lastLine, "the file is truncated: its header promises " + counts);
    }
    lastLine = words.line();
  }

  private void requireEnd() throws IOException {
    if (words.hasWord() || words.nextLine()) {
      String hint = symmetric && !coordinate ? "; a symmetric array holds one triangle" : "";
      throw words.fault("more entries follow the " + promised + " that the header promises" + hint);
    }
  }
}
