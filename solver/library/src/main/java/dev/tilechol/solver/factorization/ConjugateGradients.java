package dev.tilechol.solver.factorization;

import dev.tilechol.tlr.dense.Matrix;

/**
 * Solves with the true matrix, preconditioned by its factor. Each column has its own iteration, and
 * all share each evaluation of the matrix.
 */
public final class ConjugateGradients {
  private static final int MOST_STEPS = 200;
  private static final double SQUARED_ROUNDOFF = 0x1p-106;

  private final Factorization factor;
  private int steps;
  private double residual;
  private boolean converged = true;

  public ConjugateGradients(Factorization factor) {
    this.factor = factor;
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
    Matrix left = factor.multiplyA(x);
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
        stopped[c] |= r.squaredNorm(c) <= SQUARED_ROUNDOFF * floor;
        running |= !stopped[c];
      }
      if (!running || step == MOST_STEPS) {
        steps = Math.max(steps, step);
        converged &= !running;
        return x;
      }
      Matrix z = factor.solveLTransposed(factor.solveL(r));
      for (int c = 0; c < columns; c++) {
        double next = dot(r, z, c);
        p.column(c).scale(step == 0 || stopped[c] ? 0 : next / rz[c]);
        p.column(c).add(1, z.column(c));
        rz[c] = next;
      }
      Matrix ap = factor.multiplyA(p);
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
}
