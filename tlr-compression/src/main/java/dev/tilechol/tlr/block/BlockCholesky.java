package dev.tilechol.tlr.block;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.simd.Simd;
import java.util.Arrays;

/**
 * A = L Lᵀ for a small block, of which only the lower triangle is read. A row whose pivot is not
 * positive is left out, with a column of zeros.
 *
 * @param root L, in scratch space
 * @param badPivot the first row that was left out, or -1
 */
public record BlockCholesky(Matrix root, int badPivot) {
  public static BlockCholesky of(Matrix a, Workspace work) {
    int m = a.rows();
    Matrix l = Blocks.copy(a, work.padded(m, m));
    double[] data = l.data();
    int badPivot = -1;
    for (int j = 0; j < m; j++) {
      BlockProducts.eliminate(l, j, j, m, l, j, 1);
      double pivot = data[l.index(j, j)];
      boolean positive = pivot > 0 && pivot < Double.POSITIVE_INFINITY;
      badPivot = positive || badPivot >= 0 ? badPivot : j;
      Arrays.fill(data, l.index(0, j), l.index(positive ? j : m, j), 0);
      Blocks.scale(l, j, positive ? 1 / Math.sqrt(pivot) : 0);
    }
    work.addFlops((long) m * m * m / 3);
    return new BlockCholesky(l, badPivot);
  }

  /** Sets U = L⁻ᵀ, which whitens: Uᵀ A U = I. Returns U. */
  public Matrix whitener(Matrix u, Workspace work) {
    int m = root.rows();
    Blocks.clear(u);
    for (int j = 0; j < m; j++) {
      double diagonal = root.data()[root.index(j, j)];
      u.data()[u.index(j, j)] = 1;
      BlockProducts.eliminate(u, j, 0, j + 1, root, j, diagonal > 0 ? 1 / diagonal : 0);
    }
    work.addFlops((long) m * m * m / 3);
    return u;
  }

  /** L⁻ᵀ, in scratch space. */
  public Matrix whitener(Workspace work) {
    return whitener(work.padded(root.rows(), root.rows()), work);
  }

  /** log det A. */
  public double logDeterminant() {
    double sum = 0;
    for (int j = 0; j < root.rows(); j++) {
      sum += StrictMath.log(root.get(j, j));
    }
    return 2 * sum;
  }

  /**
   * F with few columns, in scratch space, such that the trace of G - F Fᵀ is at most {@code
   * allowedTrace}, to rounding. It pivots on the diagonal, and reads both triangles of G.
   */
  public static Matrix pivoted(Matrix g, double allowedTrace, Workspace work) {
    int m = g.rows();
    Matrix f = work.padded(m, m);
    double[] left = new double[m];
    for (int i = 0; i < m; i++) {
      left[i] = g.data()[g.index(i, i)];
    }
    int k = 0;
    for (; k < m && Simd.BLOCKS.sum(m, left, 0) > allowedTrace; k++) {
      int pivot = Simd.BLOCKS.largest(m, left, 0);
      if (!(left[pivot] > 0)) {
        break;
      }
      System.arraycopy(g.data(), g.index(0, pivot), f.data(), f.index(0, k), f.stride());
      BlockProducts.eliminate(f, k, 0, m, f, pivot, 1 / Math.sqrt(left[pivot]));
      Simd.BLOCKS.subtractSquares(m, f.data(), f.index(0, k), left);
      left[pivot] = 0;
    }
    work.addFlops((long) m * k * k);
    return f.columnRange(0, k);
  }
}
