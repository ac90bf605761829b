package dev.tilechol.solver.cholesky;

import dev.tilechol.inputs.matrix.PointCovariance;

/** The default tile size. It affects the bits, so it depends on the problem alone. */
public final class TileSizes {
  private static final int LEAST = 256;
  private static final int GREATEST = 2048;

  private TileSizes() {}

  public static int of(PointCovariance covariance) {
    return evenly(covariance.size(), Math.clamp(8 * Math.sqrt(covariance.size()), LEAST, 4096));
  }

  /** For a matrix of n rows with no geometry. */
  public static int of(int n) {
    return evenly(n, Math.clamp(4 * Math.sqrt(n), LEAST, GREATEST));
  }

  /** A multiple of 32 near {@code wanted} that leaves the last tile nearly full. */
  private static int evenly(int n, double wanted) {
    int count = (int) Math.max(1, Math.round(n / wanted));
    return Math.min(n, Math.ceilDiv(Math.ceilDiv(n, count), 32) * 32);
  }
}
