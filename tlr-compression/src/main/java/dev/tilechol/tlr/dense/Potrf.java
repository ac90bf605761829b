package dev.tilechol.tlr.dense;

import java.util.OptionalInt;
import java.util.function.Consumer;

/** The Cholesky factorization of a diagonal tile, in place. */
final class Potrf {
  private static final int UNBLOCKED = 32;
  private static final int DONE = -1;

  private Potrf() {}

  static OptionalInt factor(Triangle a, Workspace work, Consumer<Matrix> finished) {
    for (int p = 0; p < a.blockCount(); p++) {
      int failed = factorSquare(a.top(p), work);
      if (failed != DONE) {
        return OptionalInt.of(p * Triangle.WIDTH + failed);
      }
      Trsm.solveRight(a.top(p), a.below(p), work);
      finished.accept(a.block(p));
      Syrk.subtractFrom(p + 1, a.below(p), a, work);
    }
    return OptionalInt.empty();
  }

  private static int factorSquare(Matrix a, Workspace work) {
    int n = a.rows();
    for (int first = 0; first < n; first += UNBLOCKED) {
      int width = Math.min(UNBLOCKED, n - first);
      int next = first + width;
      Matrix corner = a.block(first, first, width, width);
      int failed = factorUnblocked(corner);
      if (failed != DONE) {
        return first + failed;
      }
      work.addFlops(width * width * width / 3);
      a.block(0, first, first, width).clear();
      Matrix below = a.block(next, first, n - next, width);
      Trsm.solveRight(corner, below, work);
      Syrk.subtractLower(below, a.block(next, next, n - next, n - next), work);
    }
    return DONE;
  }

  private static int factorUnblocked(Matrix a) {
    double[] data = a.data();
    int n = a.rows();
    for (int j = 0; j < n; j++) {
      int column = a.index(0, j);
      for (int p = 0; p < j; p++) {
        int earlier = a.index(0, p);
        double factor = data[earlier + j];
        for (int i = j; i < n; i++) {
          data[column + i] -= factor * data[earlier + i];
        }
        data[column + p] = 0;
      }
      double pivot = data[column + j];
      if (pivot <= 0 || !Double.isFinite(pivot)) {
        return j;
      }
      double root = Math.sqrt(pivot);
      data[column + j] = root;
      for (int i = j + 1; i < n; i++) {
        data[column + i] /= root;
      }
    }
    return DONE;
  }
}
