package dev.tilechol.solver.solve;

import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.tlr.compress.BlockSource;
import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;

/**
 * Solves with the true matrix, preconditioned by its factor. Each column has its own iteration, and
 * all share each evaluation of the matrix.
 */
public final class ConjugateGradients {
  private static final int MOST_STEPS = 200;
  private static final double UNIT_ROUNDOFF = 0x1p-53;

  /** A strip of a tile this wide stays in the cache between being filled and being used. */
  private static final int STRIP = 64;

  private final DistributedTiles factor;
  private final TiledMatrix matrix;
  private int steps;
  private double residual;
  private boolean converged = true;

  public ConjugateGradients(DistributedTiles factor, TiledMatrix matrix) {
    this.factor = factor;
    this.matrix = matrix;
  }

  /** The most steps that any column has taken. */
  public int steps() {
    return steps;
  }

  /** The greatest ‖b - A x‖ / ‖b‖ of any column, evaluated afresh at its solution. */
  public double residual() {
    return residual;
  }

  /** Whether every column has reached the level of rounding errors. */
  public boolean converged() {
    return converged;
  }

  /** Returns A⁻¹ B. */
  public Matrix solve(Matrix rightHandSides) {
    // Each column is scaled by a power of two, so that no squared norm overflows or vanishes.
    Matrix b = rightHandSides.copy();
    int[] exponents = new int[b.columns()];
    for (int c = 0; c < b.columns(); c++) {
      exponents[c] = Math.max(-1000, Math.getExponent(b.get(b.largestInColumn(c), c)));
      b.column(c).scale(Math.scalb(1.0, -exponents[c]));
    }
    Matrix x = iterate(b);
    Matrix left = multiply(x);
    left.add(-1, b);
    for (int c = 0; c < b.columns(); c++) {
      if (b.squaredNorm(c) > 0) {
        residual = Math.max(residual, Math.sqrt(left.squaredNorm(c) / b.squaredNorm(c)));
      }
      x.column(c).scale(Math.scalb(1.0, exponents[c]));
    }
    return x;
  }

  private Matrix iterate(Matrix b) {
    int columns = b.columns();
    Matrix x = Matrix.zeros(b.rows(), columns);
    Matrix p = Matrix.zeros(b.rows(), columns);
    Matrix r = b.copy();
    double[] rz = new double[columns];
    boolean[] stopped = new boolean[columns];
    for (int step = 0; ; step++) {
      boolean running = false;
      for (int c = 0; c < columns; c++) {
        // With a unit diagonal ‖A‖ ≥ 1, so rounding x alone leaves a residual of this size.
        double floor = Math.max(b.squaredNorm(c), x.squaredNorm(c));
        stopped[c] |= r.squaredNorm(c) <= UNIT_ROUNDOFF * UNIT_ROUNDOFF * floor;
        running |= !stopped[c];
      }
      if (!running || step == MOST_STEPS) {
        steps = Math.max(steps, step);
        converged &= !running;
        return x;
      }
      Matrix z = factor.solve(r);
      for (int c = 0; c < columns; c++) {
        double next = dot(r, z, c);
        p.column(c).scale(step == 0 || stopped[c] ? 0 : next / rz[c]);
        p.column(c).add(1, z.column(c));
        rz[c] = next;
      }
      Matrix ap = multiply(p);
      for (int c = 0; c < columns; c++) {
        double curvature = dot(p, ap, c);
        if (!stopped[c] && curvature > 0) {
          x.column(c).add(rz[c] / curvature, p.column(c));
          r.column(c).add(-rz[c] / curvature, ap.column(c));
        } else if (!stopped[c]) {
          // The true matrix is not positive definite in this direction, although its factor is.
          stopped[c] = true;
          converged = false;
        }
      }
    }
  }

  private static double dot(Matrix a, Matrix b, int column) {
    double sum = 0;
    for (int i = 0; i < a.rows(); i++) {
      sum += a.get(i, column) * b.get(i, column);
    }
    return sum;
  }

  /** Returns A X from true entries, one tile row to a task. */
  private Matrix multiply(Matrix x) {
    Tiling tiling = matrix.tiling();
    return factor
        .ranks()
        .shared(
            x.rows(),
            x.columns(),
            tiling.count(),
            (m, y, work) -> {
              Matrix rows = y.rowRange(tiling.start(m), tiling.size(m));
              for (int k = 0; k < tiling.count(); k++) {
                add(matrix.block(m, k), x.rowRange(tiling.start(k), tiling.size(k)), rows, work);
              }
            });
  }

  private static void add(BlockSource block, Matrix x, Matrix y, Workspace work) {
    if (block.normBound() < UNIT_ROUNDOFF * UNIT_ROUNDOFF) {
      return;
    }
    long mark = work.mark();
    Matrix buffer = work.matrix(block.rows(), STRIP);
    // A long row is summed tile by tile, which keeps its rounding error small.
    Matrix sum = work.zeros(y.rows(), y.columns());
    for (int first = 0; first < block.columns(); first += STRIP) {
      Matrix strip = buffer.columnRange(0, Math.min(STRIP, block.columns() - first));
      block.fill(0, first, strip);
      Gemm.add(1, strip, x.rowRange(first, strip.columns()), sum, work);
    }
    y.add(1, sum);
    work.release(mark);
  }
}
