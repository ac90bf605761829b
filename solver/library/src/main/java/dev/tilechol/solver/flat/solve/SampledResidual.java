package dev.tilechol.solver.flat.solve;

import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * E = A - L Lᵀ on a sample of rows, whose true entries are evaluated afresh.
 *
 * <p>The rows are added, with random signs, into a few vectors. That keeps the expected sum of
 * squares, and costs two light passes over the factor however many rows there are.
 *
 * @param relative estimates ‖E‖ / ‖A‖ in the Frobenius norm, in the user's scaling
 * @param typicalRow the root mean square norm of a row of E, with A scaled to unit diagonal
 */
public record SampledResidual(double relative, double typicalRow) {
  private static final int SAMPLES = 64;
  private static final int VECTORS = 8;

  private static final int WEIGHTED_ERROR = 0;
  private static final int WEIGHTED_ROWS = 1;
  private static final int SCALED_ERROR = 2;

  /** A row, the vector that it is added to, and its coefficient there. */
  private record Sample(int position, int vector, double coefficient) {}

  public static SampledResidual measure(DistributedTiles factor, TiledMatrix matrix, long seed) {
    Tiling tiling = matrix.tiling();
    double[] weights = new double[tiling.n()];
    Arrays.setAll(weights, matrix::scale);
    double largest = Arrays.stream(weights).max().orElseThrow();
    Arrays.setAll(weights, p -> (weights[p] / largest) * (weights[p] / largest));

    List<Sample> samples = choose(weights, new SplittableRandom(seed));
    Matrix x = Matrix.zeros(tiling.n(), samples.getLast().vector() + 1);
    for (Sample sample : samples) {
      double before = x.get(sample.position(), sample.vector());
      x.set(sample.position(), sample.vector(), before + sample.coefficient());
    }
    Matrix product = factor.apply(Sweep.MULTIPLY, factor.apply(Sweep.MULTIPLY_TRANSPOSED, x));
    Matrix sums =
        factor
            .ranks()
            .shared(
                tiling.count(),
                3,
                tiling.count(),
                (k, out, work) -> {
                  Matrix part = product.rowRange(tiling.start(k), tiling.size(k));
                  compare(matrix, k, samples, part, weights, out.rowRange(k, 1), work);
                });
    return new SampledResidual(
        Math.sqrt(sums.squaredNorm(WEIGHTED_ERROR) / sums.squaredNorm(WEIGHTED_ROWS)),
        Math.sqrt(sums.squaredNorm(SCALED_ERROR) / x.squaredNorm()));
  }

  /** A drawn row's weight cancels against its chance of being drawn. A few rows are all taken. */
  private static List<Sample> choose(double[] weights, SplittableRandom random) {
    if (weights.length <= SAMPLES) {
      return IntStream.range(0, weights.length)
          .mapToObj(p -> new Sample(p, p, Math.sqrt(weights[p])))
          .toList();
    }
    int[] positions = draw(weights, random);
    return IntStream.range(0, SAMPLES)
        .mapToObj(s -> new Sample(positions[s], s % VECTORS, random.nextBoolean() ? 1 : -1))
        .toList();
  }

  /** One position from each of equal slices of the total weight. */
  private static int[] draw(double[] weights, SplittableRandom random) {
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

  /** Puts the three norms over tile k of the vectors. */
  private static void compare(
      TiledMatrix matrix,
      int k,
      List<Sample> samples,
      Matrix product,
      double[] weights,
      Matrix norms,
      Workspace work) {
    Tiling tiling = matrix.tiling();
    Matrix error = work.matrix(product.rows(), product.columns()).assign(product);
    Matrix row = work.matrix(product.rows(), 1);
    double rows = 0;
    for (Sample sample : samples) {
      int m = sample.position() / tiling.tileSize();
      matrix.block(k, m).fill(0, sample.position() - tiling.start(m), row);
      row.scale(sample.coefficient());
      error.column(sample.vector()).add(-1, row);
      rows += weightedSquares(row, weights, tiling.start(k));
    }
    norms.set(0, WEIGHTED_ERROR, Math.sqrt(weightedSquares(error, weights, tiling.start(k))));
    norms.set(0, WEIGHTED_ROWS, Math.sqrt(rows));
    norms.set(0, SCALED_ERROR, Math.sqrt(error.squaredNorm()));
  }

  private static double weightedSquares(Matrix block, double[] weights, int firstPosition) {
    double[] entries = block.data();
    double sum = 0;
    for (int j = 0; j < block.columns(); j++) {
      int top = block.index(0, j);
      for (int i = 0; i < block.rows(); i++) {
        sum += weights[firstPosition + i] * entries[top + i] * entries[top + i];
      }
    }
    return sum;
  }
}
