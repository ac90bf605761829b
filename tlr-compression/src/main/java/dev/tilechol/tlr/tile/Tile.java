package dev.tilechol.tlr.tile;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;

/** A tile off the diagonal. Only {@link #solved} changes its entries. */
public sealed interface Tile {
  int rows();

  int columns();

  /** The most that its rank can be, in the form that it has. */
  default int rankBound() {
    return switch (this) {
      case Zero _ -> 0;
      case Dense _ -> Math.min(rows(), columns());
      case LowRank low -> low.tileRank();
    };
  }

  /** Y += alpha T X. */
  void multiplyAdd(double alpha, Matrix x, Matrix y, Workspace work);

  /** Y += alpha Tᵀ X. */
  void transposedMultiplyAdd(double alpha, Matrix x, Matrix y, Workspace work);

  /** Adds the squared norm of each row to {@code sums}, from {@code at} on. */
  void addSquaredRowNorms(double[] sums, int at, Workspace work);

  /** The tile T L⁻ᵀ. It takes over the storage of this one, which must not be used again. */
  Tile solved(Diagonal l, Workspace work);

  private static void addRowProducts(Matrix a, Matrix b, double[] sums, int at) {
    for (int j = 0; j < a.columns(); j++) {
      for (int i = 0; i < a.rows(); i++) {
        sums[at + i] += a.get(i, j) * b.get(i, j);
      }
    }
  }

  /** A tile of zeros. */
  record Zero(int rows, int columns) implements Tile {
    @Override
    public void multiplyAdd(double alpha, Matrix x, Matrix y, Workspace work) {}

    @Override
    public void transposedMultiplyAdd(double alpha, Matrix x, Matrix y, Workspace work) {}

    @Override
    public void addSquaredRowNorms(double[] sums, int at, Workspace work) {}

    @Override
    public Tile solved(Diagonal l, Workspace work) {
      return this;
    }
  }

  /** A tile with all its entries. */
  record Dense(Matrix values) implements Tile {
    @Override
    public int rows() {
      return values.rows();
    }

    @Override
    public int columns() {
      return values.columns();
    }

    @Override
    public void multiplyAdd(double alpha, Matrix x, Matrix y, Workspace work) {
      Gemm.add(alpha, values, x, y, work);
    }

    @Override
    public void transposedMultiplyAdd(double alpha, Matrix x, Matrix y, Workspace work) {
      Gemm.addInner(alpha, values, x, y, work);
    }

    @Override
    public void addSquaredRowNorms(double[] sums, int at, Workspace work) {
      addRowProducts(values, values, sums, at);
    }

    @Override
    public Tile solved(Diagonal l, Workspace work) {
      l.solveRight(values, work);
      return this;
    }
  }

  /** U Vᵀ, where U has orthonormal columns and the columns of V roughly fall in norm. */
  final class LowRank implements Tile {
    private final Matrix u;
    private final Matrix v;
    private final double[] tailNorms;

    public LowRank(Matrix u, Matrix v) {
      this.u = u;
      this.v = v;
      tailNorms = new double[v.columns() + 1];
      double sum = 0;
      for (int j = v.columns() - 1; j >= 0; j--) {
        sum += v.squaredNorm(j);
        tailNorms[j] = Math.sqrt(sum);
      }
    }

    public Matrix u() {
      return u;
    }

    /** The first columns of U. */
    public Matrix u(int count) {
      return count == u.columns() ? u : u.columnRange(0, count);
    }

    public Matrix v() {
      return v;
    }

    /** The first columns of V. */
    public Matrix v(int count) {
      return count == v.columns() ? v : v.columnRange(0, count);
    }

    public int tileRank() {
      return v.columns();
    }

    /** The Frobenius norm of what the columns from {@code first} on add to the tile. */
    public double tailNorm(int first) {
      return tailNorms[first];
    }

    /** The fewest leading columns that leave out a Frobenius norm of at most {@code allowed}. */
    public int columnsFor(double allowed) {
      int count = tileRank();
      while (count > 0 && tailNorms[count - 1] <= allowed) {
        count--;
      }
      return count;
    }

    @Override
    public int rows() {
      return u.rows();
    }

    @Override
    public int columns() {
      return v.rows();
    }

    @Override
    public void multiplyAdd(double alpha, Matrix x, Matrix y, Workspace work) {
      long mark = work.mark();
      Gemm.add(alpha, u, Gemm.inner(v, x, work), y, work);
      work.release(mark);
    }

    @Override
    public void transposedMultiplyAdd(double alpha, Matrix x, Matrix y, Workspace work) {
      long mark = work.mark();
      Gemm.add(alpha, v, Gemm.inner(u, x, work), y, work);
      work.release(mark);
    }

    /** The diagonal of U (VᵀV) Uᵀ. */
    @Override
    public void addSquaredRowNorms(double[] sums, int at, Workspace work) {
      long mark = work.mark();
      addRowProducts(Gemm.product(u, Gemm.inner(v, v, work), work), u, sums, at);
      work.release(mark);
    }

    /** U Vᵀ L⁻ᵀ = U (L⁻¹ V)ᵀ. */
    @Override
    public Tile solved(Diagonal l, Workspace work) {
      l.solve(v, work);
      return new LowRank(u, v);
    }
  }
}
