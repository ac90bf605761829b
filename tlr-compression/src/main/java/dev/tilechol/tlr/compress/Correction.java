package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Triangle;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.simd.Simd;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The Cholesky factor M of I - W Wᵀ, for a W of few columns, which turns a {@link Draft} into the
 * true factor. Below the diagonal M(i, j) is wᵢ · gⱼ, so two short vectors for each row hold it.
 */
public final class Correction {
  /** Vectors that are solved together, since each entry of one must wait for the entry before. */
  private static final int SIDE_BY_SIDE = 8;

  /** About how many flops a product does in the time of one of these loops' own. */
  private static final int SCALAR_SLOWDOWN = 16;

  private final int width;

  /** The vectors of all rows, one after another. */
  private final double[] w;

  private final double[] g;

  /** The diagonal of M; empty if W has no columns. */
  private final double[] pivots;

  private Correction(int rows, int width) {
    this.width = width;
    w = new double[rows * width];
    g = new double[rows * width];
    pivots = new double[width == 0 ? 0 : rows];
  }

  /** For the W whose columns are those of the given matrices. */
  static Correction of(int rows, List<Matrix> parts, Workspace work) throws BadPivotException {
    var m = new Correction(rows, parts.stream().mapToInt(Matrix::columns).sum());
    int first = 0;
    for (Matrix part : parts) {
      Matrix.wrap(m.w, m.width, rows).rowRange(first, part.columns()).assignTransposed(part);
      first += part.columns();
    }
    m.eliminate();
    work.addFlops(4L * rows * m.width * m.width);
    return m;
  }

  /** What is left to factor after any row is I - W S Wᵀ, and S starts as the identity. */
  private void eliminate() throws BadPivotException {
    double[] s = new double[width * width];
    for (int p = 0; p < width; p++) {
      s[p * width + p] = 1;
    }
    for (int j = 0; j < pivots.length; j++) {
      int row = j * width;
      for (int p = 0; p < width; p++) {
        g[row + p] = dot(s, p * width, w, row);
      }
      double square = 1 - dot(w, row, g, row);
      if (square <= 0 || !Double.isFinite(square)) {
        throw new BadPivotException(j);
      }
      pivots[j] = Math.sqrt(square);
      for (int p = 0; p < width; p++) {
        g[row + p] /= -pivots[j];
      }
      for (int p = 0; p < width; p++) {
        addScaled(g[row + p], g, row, s, p * width);
      }
    }
  }

  /**
   * The tile X with X (D M)ᵀ = T, and the norm by which that may be off. It takes over the storage
   * of T, which must not be used again.
   *
   * @param draft D, whose rows have norms of at most 1
   * @param allowed the most for that norm; columns so small that M hardly changes them skip it
   */
  public Approximation solve(Tile tile, Diagonal draft, double allowed, Workspace work) {
    Tile drafted = tile.solved(draft, work);
    if (width == 0) {
      return new Approximation(drafted, 0);
    }
    return switch (drafted) {
      case Tile.Zero _ -> new Approximation(drafted, 0);
      case Tile.Dense(Matrix values) -> {
        solve(values.data(), values.index(0, 0), values.stride(), values.rows(), 1, work);
        yield new Approximation(drafted, 0);
      }
      case Tile.LowRank low -> {
        double change = greatestChange();
        int count = low.columnsFor(allowed / change);
        Matrix v = low.v();
        solve(v.data(), v.index(0, 0), 1, count, v.stride(), work);
        yield new Approximation(
            count == 0 ? low : new Tile.LowRank(low.u(), v), change * low.tailNorm(count));
      }
    };
  }

  /** A bound on the norm of D (M - I). No entry of M - I is larger than its wᵢ · gⱼ. */
  private double greatestChange() {
    double squares =
        Simd.KERNELS.dot(w.length, w, 0, w, 0) * Simd.KERNELS.dot(g.length, g, 0, g, 0);
    return Math.sqrt(pivots.length * squares);
  }

  /** x ← M⁻¹ x, for so many vectors that start a gap apart, and whose entries lie a step apart. */
  private void solve(double[] x, int start, int step, int vectors, int gap, Workspace work) {
    long flops = 4L * w.length * vectors;
    work.addFlops(flops);
    work.forRanges(
        vectors,
        SIDE_BY_SIDE,
        SCALAR_SLOWDOWN * flops,
        (first, count, _) -> {
          for (int i = first; i < first + count; i += SIDE_BY_SIDE) {
            substitute(x, start + i * gap, step, Math.min(SIDE_BY_SIDE, first + count - i), gap);
          }
        });
  }

  private void substitute(double[] x, int start, int step, int vectors, int gap) {
    double[] above = new double[vectors * width];
    for (int j = 0; j < pivots.length; j++) {
      double inverse = 1 / pivots[j];
      for (int i = 0, at = start + j * step; i < vectors; i++, at += gap) {
        x[at] = (x[at] - dot(w, j * width, above, i * width)) * inverse;
        addScaled(x[at], g, j * width, above, i * width);
      }
    }
  }

  /** D M, for a whole draft D, which stays as it is. */
  public Diagonal applyTo(Diagonal draft, Workspace work) {
    if (width == 0) {
      return draft;
    }
    Triangle d = ((Diagonal.Whole) draft).l();
    Triangle l = Triangle.zeros(d.size());
    long mark = work.mark();
    // The columns of D to the right of column j, times their rows of W.
    Matrix right = work.zeros(d.size(), width);
    for (int j = d.size() - 1; j >= 0; j--) {
      Matrix from = d.column(j);
      Matrix to = l.column(j);
      to.add(pivots[j], from);
      for (int p = 0; p < width; p++) {
        Matrix sum = right.block(j, p, from.rows(), 1);
        to.add(g[j * width + p], sum);
        sum.add(w[j * width + p], from);
      }
    }
    work.addFlops((2L * width + 1) * d.size() * d.size());
    work.release(mark);
    return new Diagonal.Whole(l);
  }

  private double dot(double[] x, int xAt, double[] y, int yAt) {
    double sum = 0;
    for (int p = 0; p < width; p++) {
      sum += x[xAt + p] * y[yAt + p];
    }
    return sum;
  }

  private void addScaled(double alpha, double[] x, int xAt, double[] y, int yAt) {
    for (int p = 0; p < width; p++) {
      y[yAt + p] += alpha * x[xAt + p];
    }
  }

  /** The number of bytes that {@link #write} puts. */
  public long byteSize() {
    return 2 * Integer.BYTES + (2L * w.length + pivots.length) * Double.BYTES;
  }

  public void write(ByteBuffer out) {
    out.putInt(pivots.length).putInt(width);
    for (double[] numbers : List.of(w, g, pivots)) {
      out.asDoubleBuffer().put(numbers);
      out.position(out.position() + numbers.length * Double.BYTES);
    }
  }

  /** Reads what {@link #write} put. */
  public static Correction read(ByteBuffer in) {
    var m = new Correction(in.getInt(), in.getInt());
    for (double[] numbers : List.of(m.w, m.g, m.pivots)) {
      in.asDoubleBuffer().get(numbers);
      in.position(in.position() + numbers.length * Double.BYTES);
    }
    return m;
  }
}
