package dev.tilechol.solver.statistics.fit;

import dev.tilechol.solver.statistics.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/** What a step s within bounds should gain: gᵀs - sᵀHs / 2, with H positive semidefinite. */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
record NewtonModel(double[] gradient, DMatrixRMaj curvature, double[] lower, double[] upper) {
  /** How many times one step may raise or lower the curvature along it. */
  private static final double MOST_CORRECTION = 5;

  double gain(double[] step) {
    return Vectors.dot(gradient, step) - SmallMatrices.form(curvature, step) / 2;
  }

  /** Takes in, by a damped BFGS update, that the gradient fell by so much over a step. */
  void learn(double[] step, double[] fall) {
    double[] expected = SmallMatrices.times(curvature, step);
    double expectedBend = Vectors.dot(step, expected);
    double ratio = Vectors.dot(step, fall) / expectedBend;
    if (!(expectedBend > 0 && Double.isFinite(ratio))) {
      return;
    }
    double allowed = Math.clamp(ratio, 1 / MOST_CORRECTION, MOST_CORRECTION);
    double trust = allowed == ratio ? 1 : (allowed - 1) / (ratio - 1);
    double[] seen = new double[step.length];
    Arrays.setAll(seen, i -> trust * fall[i] + (1 - trust) * expected[i]);
    SmallMatrices.addOuter(1 / (allowed * expectedBend), seen, curvature);
    SmallMatrices.addOuter(-1 / expectedBend, expected, curvature);
  }

  /** Levenberg and Marquardt's step, damped from the given amount on until it keeps the radius. */
  double[] bestStep(double radius, double leastDamping) {
    for (double damping = leastDamping; ; damping *= 1.5) {
      double[] step = dampedStep(damping);
      if (!(Vectors.dot(step, step) > radius * radius)) {
        return step;
      }
    }
  }

  /**
   * By an active set: it holds the bounds that it meets, and lets go of those that hold it back.
   */
  private double[] dampedStep(double damping) {
    int size = gradient.length;
    double[] step = new double[size];
    var held = new BitSet();
    for (int round = 0; round < 4 * size; round++) {
      int[] free = IntStream.range(0, size).filter(i -> !held.get(i)).toArray();
      int met = free.length == 0 ? -1 : advance(step, free, damping);
      if (met >= 0) {
        held.set(met);
        continue;
      }
      double[] slope = slope(step, damping);
      int released =
          held.stream()
              .filter(i -> step[i] == lower[i] ? slope[i] > 0 : slope[i] < 0)
              .findFirst()
              .orElse(-1);
      if (released < 0) {
        break;
      }
      held.clear(released);
    }
    return step;
  }

  /** Moves the free coordinates towards their best; returns the first that meets a bound, or -1. */
  private int advance(double[] step, int[] free, double damping) {
    double[] move =
        SmallMatrices.solve(
            SmallMatrices.part(curvature, free), damping, Vectors.pick(slope(step, damping), free));
    double share = 1;
    int met = -1;
    for (int k = 0; k < free.length; k++) {
      double room = ((move[k] < 0 ? lower : upper)[free[k]] - step[free[k]]) / move[k];
      if (move[k] != 0 && room < share) {
        share = room;
        met = k;
      }
    }
    for (int k = 0; k < free.length; k++) {
      int i = free[k];
      step[i] = k == met ? (move[k] < 0 ? lower : upper)[i] : step[i] + share * move[k];
    }
    return met < 0 ? -1 : free[met];
  }

  private double[] slope(double[] step, double damping) {
    double[] slope = gradient.clone();
    Vectors.addScaled(-1, SmallMatrices.times(curvature, step), slope);
    Vectors.addScaled(-damping, step, slope);
    return slope;
  }
}
