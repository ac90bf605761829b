package dev.tilechol.tlr.simd;

/** Covariance evaluation in plain Java. StrictMath keeps the bits free of the compiler's state. */
final class ScalarRadialKernels implements RadialKernels {
  @Override
  public void addSquaredDifferences(
      int n, double[] x, int xAt, double centre, double[] values, int at) {
    for (int i = 0; i < n; i++) {
      double difference = x[xAt + i] - centre;
      values[at + i] += difference * difference;
    }
  }

  @Override
  public void exponential(int n, double[] values, int at) {
    for (int i = at; i < at + n; i++) {
      values[i] = exp(-Math.sqrt(values[i]));
    }
  }

  @Override
  public void gaussian(int n, double[] values, int at) {
    for (int i = at; i < at + n; i++) {
      values[i] = exp(-values[i] / 2);
    }
  }

  @Override
  public void wendland(int n, double[] values, int at) {
    for (int i = at; i < at + n; i++) {
      double x = Math.min(Math.sqrt(values[i]), 1);
      double square = (1 - x) * (1 - x);
      values[i] = square * square * (4 * x + 1);
    }
  }

  @Override
  public void spherical(int n, double[] values, int at) {
    for (int i = at; i < at + n; i++) {
      double x = Math.min(Math.sqrt(values[i]), 1);
      values[i] = (1 - x) * (1 - x) * (1 + x / 2);
    }
  }

  @Override
  public void tabulated(int n, OctaveTable table, double[] values, int at) {
    for (int i = at; i < at + n; i++) {
      values[i] = table.at(Math.sqrt(values[i]));
    }
  }

  @Override
  public void weigh(
      int n, double[] weights, int weightsAt, double factor, double[] values, int at) {
    for (int i = 0; i < n; i++) {
      values[at + i] *= weights[weightsAt + i] * factor;
    }
  }

  private static double exp(double x) {
    return x < LEAST_EXPONENT ? 0 : StrictMath.exp(x);
  }
}
