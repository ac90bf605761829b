package dev.tilechol.tlr.tile;

import dev.tilechol.tlr.dense.Matrix;

/**
 * U and V with only the digits that matter. A column that adds little to the tile needs few, and
 * most do.
 *
 * @param numbers one column: a record for each column of U and then of V, the squared norms of V's
 *     columns, the {@link #rounding}, and from the next cache line on the words of all columns
 */
record PackedFactors(int rows, int columns, int tileRank, Matrix numbers) implements Factors {
  // A column's record.
  private static final int STEP = 0;
  private static final int BITS = 1;
  private static final int BAND = 2;
  private static final int START = 3;
  private static final int RECORD = 4;

  private static final int LINE = 8;

  /** The columns' errors are uncorrelated, so they share what is allowed by their squares. */
  static PackedFactors of(Matrix u, Matrix v, double allowed) {
    int tileRank = v.columns();
    var packings = new PackedColumn[2 * tileRank];
    double[] squares = new double[tileRank];
    double each = allowed / Math.sqrt(packings.length);
    double squaredError = 0;
    int first = Math.ceilDiv(normsAt(tileRank) + tileRank + 1, LINE) * LINE;
    int length = first;
    for (int j = 0; j < tileRank; j++) {
      squares[j] = v.squaredNorm(j);
      PackedColumn ofU = PackedColumn.of(u.column(j), each / Math.sqrt(squares[j]));
      PackedColumn ofV = PackedColumn.of(v.column(j), each);
      packings[j] = ofU;
      packings[tileRank + j] = ofV;
      squaredError += ofU.error() * ofU.error() * squares[j] + ofV.error() * ofV.error();
      length += ofU.words() + ofV.words();
    }
    Matrix numbers = Matrix.zeros(length, 1);
    for (int c = 0, start = first; c < packings.length; start += packings[c++].words()) {
      numbers.set(c * RECORD + STEP, 0, packings[c].step());
      numbers.set(c * RECORD + BITS, 0, packings[c].bits());
      numbers.set(c * RECORD + BAND, 0, packings[c].band());
      numbers.set(c * RECORD + START, 0, start);
      Matrix column = c < tileRank ? u.column(c) : v.column(c - tileRank);
      packings[c].pack(column, numbers, start);
    }
    numbers.rowRange(normsAt(tileRank), tileRank).assign(Matrix.wrap(squares, tileRank, 1));
    numbers.set(normsAt(tileRank) + tileRank, 0, Math.sqrt(squaredError));
    return new PackedFactors(u.rows(), v.rows(), tileRank, numbers);
  }

  private static int normsAt(int tileRank) {
    return 2 * tileRank * RECORD;
  }

  @Override
  public Matrix u(int count, Matrix.Maker maker) {
    return unpack(0, maker.make(rows, count));
  }

  @Override
  public Matrix v(int count, Matrix.Maker maker) {
    return unpack(tileRank, maker.make(columns, count));
  }

  private Matrix unpack(int first, Matrix into) {
    for (int j = 0; j < into.columns(); j++) {
      int at = (first + j) * RECORD;
      var packing =
          new PackedColumn(
              into.rows(),
              (int) numbers.get(at + BITS, 0),
              (int) numbers.get(at + BAND, 0),
              numbers.get(at + STEP, 0));
      packing.unpack(numbers, (int) numbers.get(at + START, 0), into.column(j));
    }
    return into;
  }

  @Override
  public double squaredNorm(int j) {
    return numbers.get(normsAt(tileRank) + j, 0);
  }

  @Override
  public double rounding() {
    return numbers.get(normsAt(tileRank) + tileRank, 0);
  }
}
