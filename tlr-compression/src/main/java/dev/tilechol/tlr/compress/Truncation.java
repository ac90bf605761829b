package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Tile;

/**
 * Cuts Q Bᵀ, with Q orthonormal, down to (Q W)(B W)ᵀ. W is an orthonormal basis of a pivoted root
 * of BᵀB, which makes this Stewart's QLP: nearly as good as an SVD, and all products. The norm that
 * is dropped is measured on B itself, so a poor W can cost columns but never accuracy.
 */
final class Truncation {
  private static final int BLOCK = 16;

  private Truncation() {}

  /** Spoils B. */
  static Approximation of(Matrix q, Matrix b, double allowed, Workspace work) {
    double budget = allowed * allowed;
    Matrix w = orthonormal(GramRoot.of(b, budget / 2, work), work);
    Matrix v = Gemm.product(b, w, work);
    Gemm.addOuter(-1, v, w, b, work);
    double dropped = b.squaredNorm();
    if (dropped > budget) {
      Gemm.addOuter(1, v, w, b, work);
      return new Approximation(new Tile.LowRank(q.copy(), b.copy()), 0);
    }
    int kept = w.columns();
    while (kept > 0 && dropped + v.squaredNorm(kept - 1) <= budget) {
      dropped += v.squaredNorm(--kept);
    }
    if (kept == 0) {
      return new Approximation(new Tile.Zero(q.rows(), b.rows()), Math.sqrt(dropped));
    }
    Matrix u = Matrix.zeros(q.rows(), kept);
    Gemm.add(1, q, w.columnRange(0, kept), u, work);
    return new Approximation(
        new Tile.LowRank(u, v.columnRange(0, kept).copy()), Math.sqrt(dropped));
  }

  private static Matrix orthonormal(Matrix f, Workspace work) {
    var basis = new OrthonormalBasis(f.rows(), f.columns(), work);
    for (int j = 0; j < f.columns(); j += BLOCK) {
      int count = Math.min(BLOCK, f.columns() - j);
      basis.next(count).assign(f.columnRange(j, count));
      basis.take(count, 0);
    }
    return basis.columns();
  }
}
