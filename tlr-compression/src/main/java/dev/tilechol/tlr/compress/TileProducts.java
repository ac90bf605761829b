package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.simd.Simd;
import dev.tilechol.tlr.tile.Tile;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes products -A Bᵀ of tiles as X Yᵀ, side by side, with as few columns as an allowed error
 * leaves. Singular values of a product fall about twice as fast as those of its factors, so this
 * removes most of the work of sampling a sum.
 */
final class TileProducts {
  private final List<Term> terms = new ArrayList<>();
  private int capacity;
  private long flops;
  private int count;
  private int greatestRank;
  private double squaredDropped;
  private double norm;

  /** -A Bᵀ, of which only the first columns of each low-rank factor matter. */
  private record Term(Tile a, int aColumns, Tile b, int bColumns, double allowed) {}

  /** The Frobenius norm of a tile. */
  static double norm(Tile tile) {
    return switch (tile) {
      case Tile.Zero _ -> 0;
      case Tile.Dense(Matrix values) -> Math.sqrt(values.squaredNorm());
      case Tile.LowRank low -> low.tailNorm(0);
    };
  }

  /** Plans one product, of which at least one factor is low-rank and neither is zero. */
  void add(Tile a, Tile b, double allowed) {
    int aColumns = leadingColumns(a, norm(b), allowed);
    int bColumns = leadingColumns(b, norm(a), allowed);
    if (aColumns > 0 && bColumns > 0) {
      terms.add(new Term(a, aColumns, b, bColumns, allowed));
      capacity += Math.min(aColumns, bColumns);
      flops += 4L * a.columns() * Math.min(aColumns, a.rows()) * Math.min(bColumns, b.rows());
    }
  }

  private int leadingColumns(Tile tile, double otherNorm, double allowed) {
    if (tile instanceof Tile.LowRank low) {
      int columns = low.columnsFor(allowed / otherNorm);
      double bound = low.tailNorm(columns) * otherNorm;
      squaredDropped += bound * bound;
      return columns;
    }
    return Integer.MAX_VALUE;
  }

  /** The most columns that {@link #write} can use. */
  int capacity() {
    return capacity;
  }

  /** About how many flops {@link #write} takes. */
  long flops() {
    return flops;
  }

  /** The columns that {@link #write} used. */
  int count() {
    return count;
  }

  /** The most columns that one product used. */
  int greatestRank() {
    return greatestRank;
  }

  double squaredDropped() {
    return squaredDropped;
  }

  /** The sum of the norms of the products written. */
  double totalNorm() {
    return norm;
  }

  void write(Matrix x, Matrix y, Workspace work) {
    for (Term term : terms) {
      long mark = work.mark();
      int room = Math.min(term.aColumns, term.bColumns);
      int used = write(term, x.columnRange(count, room), y.columnRange(count, room), work);
      count += used;
      greatestRank = Math.max(greatestRank, used);
      work.release(mark);
    }
  }

  private int write(Term term, Matrix x, Matrix y, Workspace work) {
    if (term.a instanceof Tile.LowRank a && term.b instanceof Tile.LowRank b) {
      // U (VᵀV') U'ᵀ, with the small core in the middle cut to its numerical rank.
      Matrix core = Gemm.inner(a.v(term.aColumns), b.v(term.bColumns), work);
      Matrix left = work.matrix(core.rows(), x.columns());
      Matrix right = work.matrix(core.columns(), x.columns());
      int kept = eliminate(core, left, right, term.allowed);
      work.addFlops(4L * core.rows() * core.columns() * kept);
      if (kept == 0) {
        return 0;
      }
      Gemm.add(
          -1, a.u(core.rows()), left.columnRange(0, kept), x.columnRange(0, kept).clear(), work);
      Gemm.add(
          1, b.u(core.columns()), right.columnRange(0, kept), y.columnRange(0, kept).clear(), work);
      return kept;
    }
    if (term.b instanceof Tile.LowRank b) {
      writeMixed(term.a, b, x, y, work);
    } else {
      writeMixed(term.b, (Tile.LowRank) term.a, y, x, work);
    }
    return x.columns();
  }

  /** -D (U Vᵀ)ᵀ = (-D V) Uᵀ. */
  private void writeMixed(Tile dense, Tile.LowRank low, Matrix x, Matrix y, Workspace work) {
    dense.multiplyAdd(-1, low.v(x.columns()), x.clear(), work);
    y.assign(low.u(y.columns()));
    norm += Math.sqrt(x.squaredNorm());
  }

  /** Gaussian elimination with pivoting, until what is left of the core is small enough. */
  private int eliminate(Matrix core, Matrix left, Matrix right, double allowed) {
    double[] data = core.data();
    double[] squares = new double[core.columns()];
    for (int j = 0; j < squares.length; j++) {
      squares[j] = core.squaredNorm(j);
    }
    for (int kept = 0; ; kept++) {
      int column = 0;
      double total = 0;
      for (int j = 0; j < squares.length; j++) {
        total += squares[j];
        column = squares[j] > squares[column] ? j : column;
      }
      norm += kept == 0 ? Math.sqrt(total) : 0;
      if (total <= allowed * allowed || kept == left.columns()) {
        squaredDropped += total;
        return kept;
      }
      int row = core.largestInColumn(column);
      double inverse = 1 / core.get(row, column);
      left.column(kept).assign(core.column(column));
      for (int j = 0; j < squares.length; j++) {
        double factor = j == column ? 1 : data[core.index(row, j)] * inverse;
        right.data()[right.index(j, kept)] = factor;
        if (factor != 0) {
          squares[j] =
              Simd.KERNELS.addScaled(
                  core.rows(), -factor, left.data(), left.index(0, kept), data, core.index(0, j));
        }
      }
    }
  }
}
