package dev.tilechol.tlr.tile;

import dev.tilechol.tlr.dense.Matrix;

/** U and V of a low-rank tile, in the form that they are kept in. */
sealed interface Factors permits Factors.Plain, PackedFactors {
  int rows();

  int columns();

  int tileRank();

  /** The first columns of U: themselves, or if they are packed a matrix from the maker. */
  Matrix u(int count, Matrix.Maker maker);

  /** The same for V. */
  Matrix v(int count, Matrix.Maker maker);

  /** The squared norm of column j of V. */
  double squaredNorm(int j);

  /** The Frobenius norm by which U Vᵀ may differ from the tile that it stands for. */
  double rounding();

  /** Factors with all their digits. */
  record Plain(Matrix u, Matrix v) implements Factors {
    @Override
    public int rows() {
      return u.rows();
    }

    @Override
    public int columns() {
      return v.rows();
    }

    @Override
    public int tileRank() {
      return v.columns();
    }

    @Override
    public Matrix u(int count, Matrix.Maker maker) {
      return count == u.columns() ? u : u.columnRange(0, count);
    }

    @Override
    public Matrix v(int count, Matrix.Maker maker) {
      return count == v.columns() ? v : v.columnRange(0, count);
    }

    @Override
    public double squaredNorm(int j) {
      return v.squaredNorm(j);
    }

    @Override
    public double rounding() {
      return 0;
    }
  }
}
