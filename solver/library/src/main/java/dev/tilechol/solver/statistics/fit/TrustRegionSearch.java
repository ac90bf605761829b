package dev.tilechol.solver.statistics.fit;

import dev.tilechol.solver.statistics.Vectors;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A trust-region ascent within a box, for a function whose every value costs a factorization.
 *
 * <p>It starts from a guess at the curvature, such as a subsample's, and keeps that up to date by
 * BFGS. It measures the curvature only when the guess misleads it, and at the top, where the
 * standard errors need it anyway. The function must remember its values, may be negative infinity,
 * and must be defined a little beyond the box.
 */
final class TrustRegionSearch {
  private static final int MOST_STEPS = 100;
  private static final double LARGEST_RADIUS = 2;

  private final ToDoubleFunction<double[]> f;
  private final double[] lower;
  private final double[] upper;
  private double[] x;
  private Quadratic model;
  private Stencil stencil;
  private boolean measured;
  private boolean converged;
  private double radius = 1;

  /** Starts at a point where f is finite. The guess's gradient is not used. */
  TrustRegionSearch(
      ToDoubleFunction<double[]> f, double[] lower, double[] upper, double[] x, Quadratic guess) {
    this.f = f;
    this.lower = lower;
    this.upper = upper;
    this.x = x;
    model = guess.concave();
    stencil = new Stencil(x, model, 1);
  }

  double[] position() {
    return x;
  }

  /** The model at or very near the position. After a confirmed search it was measured. */
  Quadratic model() {
    return model;
  }

  /** The stencil that the model came from. */
  Stencil stencil() {
    return stencil;
  }

  boolean hasConverged() {
    return converged;
  }

  /**
   * Ascends until less than {@code tolerance} is left to gain, or until it can get no further.
   *
   * @param measureFirst whether the guess is too poor to take a step with
   * @param confirm whether to measure the curvature at the top
   */
  void run(double tolerance, boolean measureFirst, boolean confirm) {
    converged = ascend(tolerance, measureFirst, confirm);
  }

  private boolean ascend(double tolerance, boolean measureFirst, boolean confirm) {
    if (!(measureFirst ? measure() : slope(new double[x.length]))) {
      return false;
    }
    for (int steps = 0; steps < MOST_STEPS; steps++) {
      double left = model.gain(boundedStep(1));
      double[] step = boundedStep(radius);
      boolean stalled = model.gain(step) < tolerance / 10;
      if (left < tolerance || stalled) {
        if (measured || (!confirm && !stalled)) {
          return left < 10 * tolerance;
        }
        if (!measure()) {
          return false;
        }
        continue;
      }
      double[] next = advance(step);
      Arrays.setAll(step, i -> next[i] - x[i]);
      double promised = model.gain(step);
      double gained = f.applyAsDouble(next) - f.applyAsDouble(x);
      resize(Math.sqrt(Vectors.dot(step, step)), promised, gained, tolerance);
      // A step that a bound cuts very short may gain less than the error of f.
      if (gained > Math.min(0, promised - tolerance / 10)) {
        x = next;
        if (measured && left < 10 * tolerance && Math.abs(gained - left) < tolerance) {
          return true;
        }
        if (!slope(step)) {
          return false;
        }
      } else if (!measured && promised < 10 && !measure()) {
        return false;
      }
    }
    return false;
  }

  private void resize(double length, double promised, double gained, double tolerance) {
    if (gained < 0.1 * promised - tolerance / 10 || (gained <= 0 && promised > tolerance / 10)) {
      radius = length / 3;
    } else if (gained > 0.7 * promised) {
      radius = Math.clamp(2 * length, radius, LARGEST_RADIUS);
    }
  }

  /**
   * Finds the gradient after a step; false if the position has no neighbourhood where f is finite.
   */
  private boolean slope(double[] step) {
    stencil = new Stencil(x, model.concave(), 1);
    double[] gradient = stencil.forwardGradient(f);
    if (!isFinite(gradient)) {
      return measure();
    }
    model = model.after(step, gradient);
    measured = false;
    return true;
  }

  private boolean measure() {
    for (double shrinkage = 0.25; shrinkage > 0.01; shrinkage /= 4) {
      Quadratic found = stencil.measure(f);
      if (Arrays.stream(found.curvature()).allMatch(TrustRegionSearch::isFinite)) {
        model = found;
        measured = true;
        return true;
      }
      stencil = new Stencil(x, model, shrinkage);
    }
    return false;
  }

  /** The model's best step that pushes no coordinate further against its bound. */
  private double[] boundedStep(double reach) {
    int[] free = IntStream.range(0, x.length).toArray();
    while (true) {
      double[] part = model.restrictedTo(free).bestStep(reach);
      double[] step = new double[x.length];
      for (int k = 0; k < free.length; k++) {
        step[free[k]] = part[k];
      }
      int[] rest = Arrays.stream(free).filter(i -> room(i, step[i]) > 0).toArray();
      if (rest.length == free.length) {
        return step;
      }
      free = rest;
    }
  }

  /** Where the step ends, or first meets a bound. */
  private double[] advance(double[] step) {
    double share = IntStream.range(0, x.length).mapToDouble(i -> room(i, step[i])).min().orElse(1);
    double[] next = x.clone();
    Vectors.addScaled(share, step, next);
    for (int i = 0; i < x.length; i++) {
      if (share < 1 && room(i, step[i]) == share) {
        next[i] = step[i] < 0 ? lower[i] : upper[i];
      }
      next[i] = Math.clamp(next[i], lower[i], upper[i]);
    }
    return next;
  }

  /** The share of a move along one coordinate that stays in the box. */
  private double room(int i, double move) {
    return move == 0 ? 1 : Math.min(1, ((move < 0 ? lower[i] : upper[i]) - x[i]) / move);
  }

  private static boolean isFinite(double[] values) {
    return Arrays.stream(values).allMatch(Double::isFinite);
  }
}
