package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.ArrayList;
import java.util.List;

/** A matrix S held as a sum of dense and factored blocks, so that it can be applied unformed. */
final class BlockSum {
  private final int rows;
  private final int columns;
  private final List<Whole> wholes = new ArrayList<>();
  private final List<Factored> factored = new ArrayList<>();

  private record Whole(int firstRow, int firstColumn, Matrix values) {}

  /** The block sign X Yᵀ. */
  private record Factored(int firstRow, int firstColumn, double sign, Matrix x, Matrix y) {
    Factored transposed() {
      return new Factored(firstColumn, firstRow, sign, y, x);
    }
  }

  BlockSum(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
  }

  int rows() {
    return rows;
  }

  int columns() {
    return columns;
  }

  void add(int firstRow, int firstColumn, Matrix values) {
    wholes.add(new Whole(firstRow, firstColumn, values));
  }

  void add(int firstRow, int firstColumn, Matrix x, Matrix y) {
    if (x.columns() > 0) {
      factored.add(new Factored(firstRow, firstColumn, 1, x, y));
    }
  }

  void subtract(Matrix x, Matrix y) {
    factored.add(new Factored(0, 0, -1, x, y));
  }

  /** The numbers held, which is also half the flops of applying S to one vector. */
  long entries() {
    long entries = 0;
    for (Whole piece : wholes) {
      entries += (long) piece.values.rows() * piece.values.columns();
    }
    for (Factored piece : factored) {
      entries += (long) (piece.x.rows() + piece.y.rows()) * piece.x.columns();
    }
    return entries;
  }

  /** Whether S is all factored, with at most so many columns in all. */
  boolean isNarrow(int most) {
    return wholes.isEmpty() && width() <= most;
  }

  boolean hasFiniteFactors() {
    double squares = 0;
    for (Factored piece : factored) {
      squares += piece.x.squaredNorm() + piece.y.squaredNorm();
    }
    return Double.isFinite(squares);
  }

  /** The columns of all factored pieces. */
  int width() {
    int width = 0;
    for (Factored piece : factored) {
      width += piece.x.columns();
    }
    return width;
  }

  /** Writes the X of all factored pieces side by side, each in its own rows. */
  void writeLeftFactors(Matrix out) {
    out.clear();
    int first = 0;
    for (Factored piece : factored) {
      out.block(piece.firstRow, first, piece.x.rows(), piece.x.columns()).assign(piece.x);
      first += piece.x.columns();
    }
  }

  /** Adds S to {@code sum}. */
  void addTo(Matrix sum, Workspace work) {
    for (Whole piece : wholes) {
      sum.block(piece.firstRow, piece.firstColumn, piece.values.rows(), piece.values.columns())
          .add(1, piece.values);
    }
    for (Factored piece : factored) {
      Gemm.addOuter(
          piece.sign,
          piece.x,
          piece.y,
          sum.block(piece.firstRow, piece.firstColumn, piece.x.rows(), piece.y.rows()),
          work);
    }
  }

  /** out = S in. */
  void multiply(Matrix in, Matrix out, Workspace work) {
    apply(
        factored,
        in,
        out,
        work,
        (first, count, own) -> {
          for (Whole piece : wholes) {
            addRows(
                piece.firstRow,
                piece.values,
                in.rowRange(piece.firstColumn, piece.values.columns()),
                first,
                count,
                out,
                own);
          }
        });
  }

  /** out = Sᵀ in. */
  void multiplyTransposed(Matrix in, Matrix out, Workspace work) {
    List<Factored> flipped = new ArrayList<>();
    for (Factored piece : factored) {
      flipped.add(piece.transposed());
    }
    apply(
        flipped,
        in,
        out,
        work,
        (first, count, own) -> {
          for (Whole piece : wholes) {
            int from = Math.max(first, piece.firstColumn);
            int length = Math.min(first + count, piece.firstColumn + piece.values.columns()) - from;
            if (length > 0) {
              Gemm.addInner(
                  1,
                  piece.values.columnRange(from - piece.firstColumn, length),
                  in.rowRange(piece.firstRow, piece.values.rows()),
                  out.rowRange(from, length),
                  own);
            }
          }
        });
  }

  /** Two steps that workers can share: Yᵀ in for each piece, then each range of rows of out. */
  private void apply(
      List<Factored> pieces, Matrix in, Matrix out, Workspace work, Workspace.Range addWholes) {
    long mark = work.mark();
    int[] starts = new int[pieces.size() + 1];
    long innerFlops = 0;
    for (int i = 0; i < pieces.size(); i++) {
      Matrix y = pieces.get(i).y;
      starts[i + 1] = starts[i] + y.columns();
      innerFlops += 2L * y.rows() * y.columns() * in.columns();
    }
    Matrix inner = work.zeros(starts[pieces.size()], in.columns());
    work.forRanges(
        inner.rows(),
        4,
        innerFlops,
        (first, count, own) -> {
          for (int i = 0; i < pieces.size(); i++) {
            Factored piece = pieces.get(i);
            int from = Math.max(first, starts[i]);
            int length = Math.min(first + count, starts[i + 1]) - from;
            if (length > 0) {
              Gemm.addInner(
                  piece.sign,
                  piece.y.columnRange(from - starts[i], length),
                  in.rowRange(piece.firstColumn, piece.y.rows()),
                  inner.rowRange(from, length),
                  own);
            }
          }
        });
    work.forRanges(
        out.rows(),
        Gemm.ROW_GRAIN,
        2 * entries() * in.columns() - innerFlops,
        (first, count, own) -> {
          out.rowRange(first, count).clear();
          addWholes.run(first, count, own);
          for (int i = 0; i < pieces.size(); i++) {
            Factored piece = pieces.get(i);
            addRows(
                piece.firstRow,
                piece.x,
                inner.rowRange(starts[i], piece.x.columns()),
                first,
                count,
                out,
                own);
          }
        });
    work.release(mark);
  }

  /** out += A B, where A starts at row {@code top} of out, within a range of out's rows. */
  private static void addRows(
      int top, Matrix a, Matrix b, int first, int count, Matrix out, Workspace work) {
    int from = Math.max(first, top);
    int length = Math.min(first + count, top + a.rows()) - from;
    if (length > 0) {
      Gemm.add(1, a.rowRange(from - top, length), b, out.rowRange(from, length), work);
    }
  }
}
