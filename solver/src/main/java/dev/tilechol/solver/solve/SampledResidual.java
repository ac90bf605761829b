package dev.tilechol.solver.solve;

import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A - L Lᵀ on a sample of rows, whose true entries are evaluated afresh.
 *
 * @param relative estimates ‖A - L Lᵀ‖ / ‖A‖ in the Frobenius norm, in the user's scaling
 * @param worstRow the greatest norm of a sampled row, with A scaled to unit diagonal
 */
public record SampledResidual(double relative, double worstRow) {
  private static final int SAMPLES = 64;

  private static final int WEIGHTED_ERROR = 0;
  private static final int WEIGHTED_ROW = 1;
  private static final int SCALED_ERROR = 2;

  public static SampledResidual measure(SpreadFactor factor, TiledMatrix matrix, long seed) {
    int n = matrix.tiling().n();
    double largest = IntStream.range(0, n).mapToDouble(matrix::scale).max().orElseThrow();
    double[] weights = new double[n];
    Arrays.setAll(weights, p -> (matrix.scale(p) / largest) * (matrix.scale(p) / largest));
    boolean everyRow = n <= SAMPLES;
    int[] positions = everyRow ? IntStream.range(0, n).toArray() : draw(weights, seed);

    double error = 0;
    double whole = 0;
    double worst = 0;
    int batch = SpreadFactor.batchColumns(n);
    for (int first = 0; first < positions.length; first += batch) {
      int[] some = Arrays.copyOfRange(positions, first, Math.min(positions.length, first + batch));
      Matrix product = factor.apply(Sweep.MULTIPLY, factor.rows(some));
      Matrix sums =
          factor
              .ranks()
              .shared(
                  some.length,
                  3,
                  some.length,
                  (s, out, work) ->
                      compare(
                          matrix, some[s], product.column(s), weights, out.rowRange(s, 1), work));
      for (int s = 0; s < some.length; s++) {
        // A drawn row's own weight cancels against its chance of being drawn.
        double weight = everyRow ? weights[some[s]] : 1;
        error += weight * sums.get(s, WEIGHTED_ERROR);
        whole += weight * sums.get(s, WEIGHTED_ROW);
        worst = Math.max(worst, sums.get(s, SCALED_ERROR));
      }
    }
    return new SampledResidual(Math.sqrt(error / whole), Math.sqrt(worst));
  }

  /** One position from each of equal slices of the total weight. */
  private static int[] draw(double[] weights, long seed) {
    var random = new SplittableRandom(seed);
    double slice = Arrays.stream(weights).sum() / SAMPLES;
    int[] positions = new int[SAMPLES];
    int position = 0;
    double reached = weights[0];
    for (int s = 0; s < SAMPLES; s++) {
      double target = (s + random.nextDouble()) * slice;
      while (reached < target && position + 1 < weights.length) {
        reached += weights[++position];
      }
      positions[s] = position;
    }
    return positions;
  }

  private static void compare(
      TiledMatrix matrix,
      int position,
      Matrix product,
      double[] weights,
      Matrix sums,
      Workspace work) {
    Tiling tiling = matrix.tiling();
    int m = position / tiling.tileSize();
    Matrix buffer = work.matrix(tiling.tileSize(), 1);
    double weightedError = 0;
    double weightedRow = 0;
    double scaledError = 0;
    for (int k = 0; k < tiling.count(); k++) {
      Matrix truth = buffer.rowRange(0, tiling.size(k));
      matrix.block(k, m).fill(0, position - tiling.start(m), truth);
      for (int i = 0; i < truth.rows(); i++) {
        int p = tiling.start(k) + i;
        double entry = truth.get(i, 0);
        double difference = entry - product.get(p, 0);
        weightedError += weights[p] * difference * difference;
        weightedRow += weights[p] * entry * entry;
        scaledError += difference * difference;
      }
    }
    sums.set(0, WEIGHTED_ERROR, weightedError);
    sums.set(0, WEIGHTED_ROW, weightedRow);
    sums.set(0, SCALED_ERROR, scaledError);
  }
}
