package dev.tilechol.tlr.tile;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Triangle;
import dev.tilechol.tlr.dense.Trsm;
import dev.tilechol.tlr.dense.Workspace;

/** A factored tile on the diagonal: a lower triangular L. Nothing changes it once it is made. */
public sealed interface Diagonal {
  int size();

  /** The logarithm of the determinant of L Lᵀ. */
  double logDeterminant();

  /** An estimate of the Frobenius norm that compression dropped below the diagonal of L Lᵀ. */
  double dropped();

  /** X ← L⁻¹ X. */
  void solve(Matrix x, Workspace work);

  /** X ← L⁻ᵀ X. */
  void solveTransposed(Matrix x, Workspace work);

  /** X ← X L⁻ᵀ. */
  void solveRight(Matrix x, Workspace work);

  /** Y += L X. */
  void multiplyAdd(Matrix x, Matrix y, Workspace work);

  /** Y += Lᵀ X. */
  void transposedMultiplyAdd(Matrix x, Matrix y, Workspace work);

  /** All the entries of the triangle. */
  record Whole(Triangle l) implements Diagonal {
    @Override
    public int size() {
      return l.size();
    }

    @Override
    public double logDeterminant() {
      return l.logDeterminant();
    }

    @Override
    public double dropped() {
      return 0;
    }

    @Override
    public void solve(Matrix x, Workspace work) {
      Trsm.solve(l, x, work);
    }

    @Override
    public void solveTransposed(Matrix x, Workspace work) {
      Trsm.solveTransposed(l, x, work);
    }

    @Override
    public void solveRight(Matrix x, Workspace work) {
      Trsm.solveRight(l, x, work);
    }

    @Override
    public void multiplyAdd(Matrix x, Matrix y, Workspace work) {
      l.multiplyAdd(x, y, work);
    }

    @Override
    public void transposedMultiplyAdd(Matrix x, Matrix y, Workspace work) {
      l.transposedMultiplyAdd(x, y, work);
    }
  }

  /**
   * Two smaller triangles, and the block below the first, which is compressed like any tile. This
   * keeps large tiles cheap, and large tiles keep the number of tile products small.
   */
  record Halved(Diagonal first, Approximation below, Diagonal second) implements Diagonal {
    @Override
    public int size() {
      return first.size() + second.size();
    }

    @Override
    public double logDeterminant() {
      return first.logDeterminant() + second.logDeterminant();
    }

    @Override
    public double dropped() {
      return StrictMath.hypot(below.dropped(), StrictMath.hypot(first.dropped(), second.dropped()));
    }

    @Override
    public void solve(Matrix x, Workspace work) {
      first.solve(top(x), work);
      below.tile().multiplyAdd(-1, top(x), bottom(x), work);
      second.solve(bottom(x), work);
    }

    @Override
    public void solveTransposed(Matrix x, Workspace work) {
      second.solveTransposed(bottom(x), work);
      below.tile().transposedMultiplyAdd(-1, bottom(x), top(x), work);
      first.solveTransposed(top(x), work);
    }

    @Override
    public void solveRight(Matrix x, Workspace work) {
      Matrix left = x.columnRange(0, first.size());
      Matrix right = x.columnRange(first.size(), second.size());
      first.solveRight(left, work);
      long mark = work.mark();
      switch (below.tile()) {
        case Tile.Zero _ -> {}
        case Tile.Dense(Matrix values) -> Gemm.addOuter(-1, left, values, right, work);
        case Tile.LowRank low ->
            Gemm.addOuter(-1, Gemm.product(left, low.v(), work), low.u(), right, work);
      }
      work.release(mark);
      second.solveRight(right, work);
    }

    @Override
    public void multiplyAdd(Matrix x, Matrix y, Workspace work) {
      first.multiplyAdd(top(x), top(y), work);
      below.tile().multiplyAdd(1, top(x), bottom(y), work);
      second.multiplyAdd(bottom(x), bottom(y), work);
    }

    @Override
    public void transposedMultiplyAdd(Matrix x, Matrix y, Workspace work) {
      first.transposedMultiplyAdd(top(x), top(y), work);
      below.tile().transposedMultiplyAdd(1, bottom(x), top(y), work);
      second.transposedMultiplyAdd(bottom(x), bottom(y), work);
    }

    private Matrix top(Matrix x) {
      return x.rowRange(0, first.size());
    }

    private Matrix bottom(Matrix x) {
      return x.rowRange(first.size(), second.size());
    }
  }
}
