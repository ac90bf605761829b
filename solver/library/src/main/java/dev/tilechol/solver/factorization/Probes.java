package dev.tilechol.solver.factorization;

import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;
import java.util.SplittableRandom;

/** The random vectors with which traces and norms are estimated. */
public final class Probes {
  private static final int COUNT = 4;

  private Probes() {}

  /** A few columns of independent standard noise. */
  public static Matrix gaussian(int rows, long seed) {
    var random = new SplittableRandom(seed);
    double[] noise = new double[Math.multiplyExact(rows, COUNT)];
    Arrays.setAll(noise, _ -> random.nextGaussian());
    return Matrix.wrap(noise, rows, COUNT);
  }
}
