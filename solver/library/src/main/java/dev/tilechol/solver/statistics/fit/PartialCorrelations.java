package dev.tilechol.solver.statistics.fit;

/**
 * A correlation matrix as the correlations of each pair given the variables before both. Any such
 * numbers between -1 and 1 make a positive definite matrix. Both are lower triangles, by rows.
 */
final class PartialCorrelations {
  private PartialCorrelations() {}

  static double[] toCorrelations(double[] partial) {
    return convert(partial, true);
  }

  static double[] fromCorrelations(double[] correlations) {
    return convert(correlations, false);
  }

  /** In the Cholesky factor, l(a, b) is the partial correlation times what row a has left. */
  private static double[] convert(double[] given, boolean arePartial) {
    int count = (int) Math.round((1 + Math.sqrt(1 + 8.0 * given.length)) / 2);
    double[] converted = new double[given.length];
    double[][] l = new double[count][count];
    for (int a = 0, pair = 0; a < count; a++) {
      double left = 1;
      for (int b = 0; b < a; b++, pair++) {
        double known = 0;
        for (int k = 0; k < b; k++) {
          known += l[a][k] * l[b][k];
        }
        double room = left * l[b][b];
        double partial =
            arePartial
                ? given[pair]
                : room > 0 ? Math.clamp((given[pair] - known) / room, -1, 1) : 0;
        converted[pair] = arePartial ? Math.clamp(known + partial * room, -1, 1) : partial;
        l[a][b] = partial * left;
        left *= Math.sqrt(1 - partial * partial);
      }
      l[a][a] = left;
    }
    return converted;
  }
}
