package dev.tilechol.solver.vecchia;

import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.tlr.block.BlockCholesky;
import dev.tilechol.tlr.block.BlockProducts;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * What is left of some columns when each row is predicted from its conditioning set. This whitens
 * them as L⁻¹ would, under Vecchia's approximation to the covariance.
 *
 * @param whitened the errors of those predictions, in their standard deviations
 * @param logDeviations the logarithm of that deviation for each row
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
public record Innovations(double[][] whitened, double[] logDeviations) {
  private static final int BLOCKS_PER_TASK = 32;
  private static final int STRIP = 16;

  /** A row that keeps less of the field's variance than this is mostly rounding. */
  private static final double LEAST_PIVOT = 1e-13;

  /** Collective. Empty if the matrix is singular, or nearly so. */
  public static Optional<Innovations> of(
      Ranks ranks, ConditioningSets sets, PointCovariance covariance, double[][] columns) {
    List<ConditioningSets.Block> blocks = sets.blocks();
    int n = covariance.size();
    Matrix all =
        ranks.shared(
            n,
            columns.length + 1,
            Math.ceilDiv(blocks.size(), BLOCKS_PER_TASK),
            (task, whole, work) -> {
              long mark = work.mark();
              int first = task * BLOCKS_PER_TASK;
              for (int b = first; b < Math.min(blocks.size(), first + BLOCKS_PER_TASK); b++) {
                whiten(blocks.get(b), covariance, columns, whole, work);
                work.release(mark);
              }
            });
    IntFunction<double[]> column =
        j -> Arrays.copyOfRange(all.data(), all.index(0, j), all.index(n, j));
    double[][] whitened = new double[columns.length][];
    Arrays.setAll(whitened, column);
    return Optional.of(new Innovations(whitened, column.apply(columns.length)))
        .filter(innovations -> Double.isFinite(innovations.logDeterminant()));
  }

  public double logDeterminant() {
    return 2 * Arrays.stream(logDeviations).sum();
  }

  /** Fills a block's own rows of the result, whose last column takes the deviations. */
  private static void whiten(
      ConditioningSets.Block block,
      PointCovariance covariance,
      double[][] columns,
      Matrix result,
      Workspace work) {
    int[] rows = block.rows();
    Matrix root = BlockCholesky.of(correlations(rows, covariance, work), work).root();
    double[] scales = new double[rows.length];
    Matrix values = Blocks.zeros(columns.length, rows.length, work);
    for (int i = 0; i < rows.length; i++) {
      if (!(root.get(i, i) * root.get(i, i) > LEAST_PIVOT)) {
        result.set(rows[block.given()], columns.length, Double.NaN);
        return;
      }
      scales[i] = Math.sqrt(covariance.variance(rows[i]));
      for (int j = 0; j < columns.length; j++) {
        values.set(j, i, columns[j][rows[i]] / scales[i]);
      }
    }
    BlockProducts.solveTransposed(values, root);
    for (int i = block.given(); i < rows.length; i++) {
      for (int j = 0; j < columns.length; j++) {
        result.set(rows[i], j, values.get(j, i));
      }
      result.set(rows[i], columns.length, StrictMath.log(scales[i] * root.get(i, i)));
    }
  }

  /** The lower triangle, with the noise on its diagonal, in scratch space. */
  private static Matrix correlations(int[] rows, PointCovariance covariance, Workspace work) {
    int size = rows.length;
    Matrix block = Blocks.zeros(size, size, work);
    long mark = work.mark();
    for (int first = 0; first < size; first += STRIP) {
      Matrix points = points(rows, first, covariance.axes(), work);
      Matrix strip = work.padded(size - first, Math.min(STRIP, size - first));
      covariance.correlation().fillPadded(points, points.rowRange(0, strip.columns()), strip, work);
      block.block(first, first, strip.rows(), strip.columns()).assign(strip);
      work.release(mark);
    }
    for (int i = 0; i < size; i++) {
      block.data()[block.index(i, i)] += covariance.relativeDiagonal(rows[i]);
    }
    return block;
  }

  /** Those of the rows from one on. The padding repeats the last. */
  private static Matrix points(int[] rows, int first, double[][] axes, Workspace work) {
    Matrix points = work.padded(rows.length - first, axes.length);
    for (int axis = 0; axis < axes.length; axis++) {
      for (int i = 0; i < points.stride(); i++) {
        points.data()[points.index(i, axis)] =
            axes[axis][rows[Math.min(first + i, rows.length - 1)]];
      }
    }
    return points;
  }
}
