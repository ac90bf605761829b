package dev.tilechol.tlr.block;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.simd.BlockKernels;
import dev.tilechol.tlr.simd.Simd;

/** Products whose left operand and result are padded blocks. Nothing is packed. */
public final class BlockProducts {
  private static final BlockKernels KERNELS = Simd.BLOCKS;
  private static final int LANES = Simd.KERNELS.lanes();
  private static final int PANEL_VECTORS = KERNELS.panelRows() / LANES;

  private BlockProducts() {}

  /** A B, in scratch space. */
  public static Matrix product(Matrix a, Matrix b, Workspace work) {
    Matrix c = work.padded(a.rows(), b.columns());
    set(a, b, Blocks.all(c.columns()), c, work);
    return c;
  }

  /** A Bᵀ, in scratch space. */
  public static Matrix outer(Matrix a, Matrix b, Workspace work) {
    Matrix c = work.padded(a.rows(), b.rows());
    multiply(false, a, b, b.stride(), 1, Blocks.all(c.columns()), a.columns(), c, work);
    return c;
  }

  /** A U for an upper triangular U, in scratch space. */
  public static Matrix timesUpper(Matrix a, Matrix u, Workspace work) {
    Matrix c = work.padded(a.rows(), u.columns());
    multiply(false, a, u, 1, u.stride(), Blocks.all(c.columns()), BlockKernels.COLUMNS, c, work);
    return c;
  }

  /** L B for a lower triangular L, in scratch space. */
  public static Matrix lowerTimes(Matrix l, Matrix b, Workspace work) {
    Matrix c = work.padded(l.rows(), b.columns());
    int[] all = Blocks.all(c.columns());
    for (int i = 0, rows; i < c.rows(); i += rows) {
      rows = panel(c.rows() - i);
      int depth = Math.min(l.columns(), i + rows);
      KERNELS.multiply(
          rows,
          c.columns(),
          depth,
          depth,
          false,
          l.data(),
          l.index(i, 0),
          l.stride(),
          b.data(),
          b.index(0, 0),
          1,
          b.stride(),
          all,
          c.data(),
          c.index(i, 0),
          c.stride());
    }
    work.addFlops((long) l.rows() * l.rows() * b.columns());
    return c;
  }

  /** C = A B(:, picks). */
  public static void set(Matrix a, Matrix b, int[] picks, Matrix c, Workspace work) {
    multiply(false, a, b, 1, b.stride(), picks, a.columns(), c, work);
  }

  /** C += A B(:, picks). */
  public static void add(Matrix a, Matrix b, int[] picks, Matrix c, Workspace work) {
    multiply(true, a, b, 1, b.stride(), picks, a.columns(), c, work);
  }

  /** C += A B. */
  public static void add(Matrix a, Matrix b, Matrix c, Workspace work) {
    add(a, b, Blocks.all(c.columns()), c, work);
  }

  /** C += A B(picks, :)ᵀ. */
  public static void addOuter(Matrix a, Matrix b, int[] picks, Matrix c, Workspace work) {
    multiply(true, a, b, b.stride(), 1, picks, a.columns(), c, work);
  }

  /** C += A Bᵀ. */
  public static void addOuter(Matrix a, Matrix b, Matrix c, Workspace work) {
    addOuter(a, b, Blocks.all(c.columns()), c, work);
  }

  /** C += A Aᵀ, on and below the diagonal; what lies above is spoiled. */
  public static void addGram(Matrix a, Matrix c, Workspace work) {
    int[] all = Blocks.all(c.columns());
    int k = a.columns();
    for (int i = 0, rows; i < c.rows(); i += rows) {
      rows = panel(c.rows() - i);
      KERNELS.multiply(
          rows,
          Math.min(c.columns(), i + rows),
          k,
          k,
          true,
          a.data(),
          a.index(i, 0),
          a.stride(),
          a.data(),
          a.index(0, 0),
          a.stride(),
          1,
          all,
          c.data(),
          c.index(i, 0),
          c.stride());
    }
    work.addFlops((long) a.rows() * a.rows() * k);
  }

  /** X ← X L⁻ᵀ for a lower triangular L. */
  public static void solveTransposed(Matrix x, Matrix l) {
    for (int j = 0; j < x.columns(); j++) {
      eliminate(x, j, 0, x.rows(), l, j, 1 / l.get(j, j));
    }
  }

  /**
   * C(:, j) = scale (C(:, j) - C(:, 0..j) b) in the rows from {@code first} to {@code end}, and
   * perhaps in a few on either side. The weights b are the first j entries of a row of W.
   */
  static void eliminate(Matrix c, int j, int first, int end, Matrix w, int row, double scale) {
    for (int i = first - first % LANES, rows; i < end; i += rows) {
      rows = panel(end - i);
      KERNELS.eliminate(
          rows,
          j,
          scale,
          c.data(),
          c.index(i, 0),
          c.stride(),
          w.data(),
          w.index(row, 0),
          w.stride(),
          c.data(),
          c.index(i, j));
    }
  }

  private static void multiply(
      boolean add,
      Matrix a,
      Matrix b,
      int down,
      int across,
      int[] picks,
      int firstDepth,
      Matrix c,
      Workspace work) {
    int k = a.columns();
    for (int i = 0, rows; i < c.rows(); i += rows) {
      rows = panel(c.rows() - i);
      KERNELS.multiply(
          rows,
          c.columns(),
          k,
          firstDepth,
          add,
          a.data(),
          a.index(i, 0),
          a.stride(),
          b.data(),
          b.index(0, 0),
          down,
          across,
          picks,
          c.data(),
          c.index(i, 0),
          c.stride());
    }
    work.addFlops((firstDepth < k ? 1L : 2L) * c.rows() * c.columns() * k);
  }

  /** The height of the next panel. Panels are as even as can be, since low ones are slow. */
  private static int panel(int rowsLeft) {
    int vectors = (rowsLeft + LANES - 1) / LANES;
    return LANES
        * (vectors == PANEL_VECTORS + 1 ? (vectors + 1) / 2 : Math.min(vectors, PANEL_VECTORS));
  }
}
