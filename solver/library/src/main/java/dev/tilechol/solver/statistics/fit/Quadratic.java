package dev.tilechol.solver.statistics.fit;

import dev.tilechol.solver.statistics.Vectors;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/**
 * A model of what a step s gains: gᵀs - sᵀHs / 2, with gradient g and curvature H. At a maximum H
 * is positive definite.
 */
@SuppressWarnings("ArrayRecordComponent")
record Quadratic(double[] gradient, double[][] curvature) {
  /** An eigenvector of the curvature, with its eigenvalue. */
  record Eigenpair(double[] direction, double curvature) {}

  int size() {
    return gradient.length;
  }

  double gain(double[] step) {
    return Vectors.dot(gradient, step) - Vectors.dot(step, bend(step)) / 2;
  }

  /** A model with no slope and the same curvature in every direction. */
  static Quadratic round(int size, double curvature) {
    double[][] diagonal = new double[size][size];
    for (int i = 0; i < size; i++) {
      diagonal[i][i] = curvature;
    }
    return new Quadratic(new double[size], diagonal);
  }

  /**
   * A guess at the curvature when more observations fill the same region. What neighbours tell
   * grows with their number; what only the region's size can tell, such as a long range, hardly
   * grows.
   */
  Quadratic grown(int from, int to) {
    double[][] grown = new double[size()][size()];
    for (Eigenpair axis : axes()) {
      double curvature = Math.abs(axis.curvature());
      double local = curvature / (curvature + 0.01 * from);
      addOuter(curvature * (1 + local * (to - from) / from), axis.direction(), grown);
    }
    return new Quadratic(gradient, grown);
  }

  /** The model in the given coordinates alone, with the others held still. */
  Quadratic restrictedTo(int[] coordinates) {
    double[][] block = new double[coordinates.length][];
    Arrays.setAll(block, i -> Vectors.pick(curvature[coordinates[i]], coordinates));
    return new Quadratic(Vectors.pick(gradient, coordinates), block);
  }

  Eigenpair[] axes() {
    Eigenpair[] axes = new Eigenpair[size()];
    if (size() > 0) {
      var eigen = DecompositionFactory_DDRM.eig(size(), true, true);
      if (!eigen.decompose(new DMatrixRMaj(curvature))) {
        throw new IllegalStateException("no eigenvalues for " + Arrays.deepToString(curvature));
      }
      Arrays.setAll(
          axes, i -> new Eigenpair(eigen.getEigenVector(i).data, eigen.getEigenvalue(i).real));
    }
    return axes;
  }

  /** The step of greatest gain within the radius: (H + μI)⁻¹ g for the least μ that keeps to it. */
  double[] bestStep(double radius) {
    Eigenpair[] axes = axes();
    double least = 0;
    for (Eigenpair axis : axes) {
      least = Math.max(least, -axis.curvature());
    }
    double low = least * (1 + 1e-12) + 1e-12;
    double[] step = dampedStep(axes, low);
    double slack = radius * radius - Vectors.dot(step, step);
    if (slack >= 0) {
      // On a saddle the gradient has no part along the way out, so that way is taken as it is.
      for (Eigenpair axis : axes) {
        if (least > 0 && axis.curvature() == -least) {
          Vectors.addScaled(Math.sqrt(slack), axis.direction(), step);
          break;
        }
      }
      return step;
    }
    double high = low + Math.sqrt(Vectors.dot(gradient, gradient)) / radius;
    for (int halving = 0; halving < 100; halving++) {
      double middle = (low + high) / 2;
      step = dampedStep(axes, middle);
      if (Vectors.dot(step, step) > radius * radius) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return dampedStep(axes, high);
  }

  /**
   * The model after a step that ended at the given gradient, by the BFGS update. Where the function
   * bent the wrong way, Powell's damping keeps the curvature positive.
   */
  Quadratic after(double[] step, double[] newGradient) {
    Quadratic concave = concave();
    double[] expected = concave.bend(step);
    double[] seen = gradient.clone();
    Vectors.addScaled(-1, newGradient, seen);
    double expectedBend = Vectors.dot(step, expected);
    double seenBend = Vectors.dot(step, seen);
    double trust = seenBend >= 0.2 * expectedBend ? 1 : 0.8 / (1 - seenBend / expectedBend);
    Arrays.setAll(seen, i -> trust * seen[i] + (1 - trust) * expected[i]);
    double[][] updated = concave.curvature;
    if (expectedBend > 0) {
      addOuter(1 / Vectors.dot(step, seen), seen, updated);
      addOuter(-1 / expectedBend, expected, updated);
    }
    return new Quadratic(newGradient, updated);
  }

  /** This model with each eigenvalue of the curvature made positive. */
  Quadratic concave() {
    double[][] positive = new double[size()][size()];
    for (Eigenpair axis : axes()) {
      addOuter(Math.abs(axis.curvature()) + 1e-9, axis.direction(), positive);
    }
    return new Quadratic(gradient, positive);
  }

  /** H s. */
  double[] bend(double[] step) {
    double[] product = new double[size()];
    Arrays.setAll(product, i -> Vectors.dot(curvature[i], step));
    return product;
  }

  private double[] dampedStep(Eigenpair[] axes, double damping) {
    double[] step = new double[size()];
    for (Eigenpair axis : axes) {
      double slope = Vectors.dot(gradient, axis.direction());
      Vectors.addScaled(slope / (axis.curvature() + damping), axis.direction(), step);
    }
    return step;
  }

  private static void addOuter(double scale, double[] v, double[][] matrix) {
    for (int i = 0; i < v.length; i++) {
      Vectors.addScaled(scale * v[i], v, matrix[i]);
    }
  }
}
