package dev.tilechol.solver.statistics.fit;

import dev.tilechol.solver.statistics.Vectors;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/**
 * Finite differences about a point. The likelihood has ridges that are a hundred times longer than
 * they are wide, so the arms lie along the axes of the last known curvature, and each is as long as
 * changes the likelihood by the same small amount. Differences along the coordinates would lose the
 * ridge in the error of its steep sides.
 */
final class Stencil {
  /** No coordinate of any point differs from the centre's by more than √2 times this. */
  private static final double LONGEST_ARM = 0.04;

  /** What an arm should change: far above the factorization's error, and still quadratic. */
  private static final double CHANGE = 0.01;

  private final double[] centre;
  private final Quadratic.Eigenpair[] axes;
  private final double[] lengths;

  Stencil(double[] centre, Quadratic guess, double shrinkage) {
    this.centre = centre;
    axes = guess.axes();
    lengths = new double[axes.length];
    for (int i = 0; i < axes.length; i++) {
      double length = Math.sqrt(2 * CHANGE / Math.abs(axes[i].curvature()));
      lengths[i] = shrinkage * Math.min(LONGEST_ARM, length);
    }
  }

  /** The gradient from one point on each arm, with the guessed curvature's share taken out. */
  double[] forwardGradient(ToDoubleFunction<double[]> f) {
    double[] gradient = new double[axes.length];
    for (int i = 0; i < axes.length; i++) {
      double rise = f.applyAsDouble(moved(centre, i, 1)) - f.applyAsDouble(centre);
      double slope = rise / lengths[i] + axes[i].curvature() * lengths[i] / 2;
      Vectors.addScaled(slope, axes[i].direction(), gradient);
    }
    return gradient;
  }

  /** The gradient from both ends of each arm. */
  double[] gradient(ToDoubleFunction<double[]> f) {
    double[] gradient = new double[axes.length];
    for (int i = 0; i < axes.length; i++) {
      double rise = f.applyAsDouble(moved(centre, i, 1)) - f.applyAsDouble(moved(centre, i, -1));
      Vectors.addScaled(rise / (2 * lengths[i]), axes[i].direction(), gradient);
    }
    return gradient;
  }

  /** Gradient and curvature, from p² + p points beside the centre. */
  Quadratic measure(ToDoubleFunction<double[]> f) {
    int p = axes.length;
    double twice = 2 * f.applyAsDouble(centre);
    double[] drops = new double[p];
    Arrays.setAll(
        drops,
        i -> twice - f.applyAsDouble(moved(centre, i, 1)) - f.applyAsDouble(moved(centre, i, -1)));
    double[][] curvature = new double[p][p];
    for (int i = 0; i < p; i++) {
      add(i, i, drops[i], curvature);
      for (int j = 0; j < i; j++) {
        double ahead = f.applyAsDouble(moved(moved(centre, i, 1), j, 1));
        double behind = f.applyAsDouble(moved(moved(centre, i, -1), j, -1));
        double shared = (twice - ahead - behind - drops[i] - drops[j]) / 2;
        add(i, j, shared, curvature);
        add(j, i, shared, curvature);
      }
    }
    return new Quadratic(gradient(f), curvature);
  }

  private void add(int i, int j, double drop, double[][] curvature) {
    double scale = drop / (lengths[i] * lengths[j]);
    for (int row = 0; row < curvature.length; row++) {
      Vectors.addScaled(scale * axes[i].direction()[row], axes[j].direction(), curvature[row]);
    }
  }

  private double[] moved(double[] from, int arm, int sign) {
    double[] point = from.clone();
    Vectors.addScaled(sign * lengths[arm], axes[arm].direction(), point);
    return point;
  }
}
