package dev.tilechol.tlr.simd;

/**
 * The innermost loops of covariance evaluation. Each works in place on n values from {@code at}.
 */
public interface RadialKernels {
  /** Below exp of this, a correlation counts as zero; so products never become subnormal. */
  double LEAST_EXPONENT = -230;

  /** values += (x - centre)². */
  void addSquaredDifferences(int n, double[] x, int xAt, double centre, double[] values, int at);

  /** Replaces each s by exp(-√s). */
  void exponential(int n, double[] values, int at);

  /** Replaces each s by exp(-s / 2). */
  void gaussian(int n, double[] values, int at);

  /** Replaces each s by (1 - x)⁴ (4 x + 1), where x is the lesser of √s and 1. */
  void wendland(int n, double[] values, int at);

  /** Replaces each s by (1 - x)² (1 + x / 2), where x is the lesser of √s and 1. */
  void spherical(int n, double[] values, int at);

  /** Replaces each s by the table's function of √s. */
  void tabulated(int n, OctaveTable table, double[] values, int at);

  /** Multiplies each value by its weight and by {@code factor}. */
  void weigh(int n, double[] weights, int weightsAt, double factor, double[] values, int at);
}
