package dev.tilechol.solver.nested;

import static dev.tilechol.solver.factorization.LikelihoodError.UNIT_ROUNDOFF;

import dev.tilechol.solver.ranks.ParallelLoop;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Products with the true matrix, each of which is checked against a few exact rows. Its bases are
 * made when they are first needed, and again if they prove too coarse.
 */
final class CheckedProduct {
  private static final int EXACT_ROWS = 128;
  private static final int MOST_REBUILDS = 3;

  /** How much finer each rebuild samples. */
  private static final double REFINEMENT = 1.3;

  /** Bases are often better than their tolerance, so those this much too loose still get a try. */
  private static final double WORTH_TRYING = 5;

  /** A gaussian field falls so fast that its samples must lie closer. */
  private static final double ANALYTIC_FINENESS = 1.4;

  private static final double LOOSEST = 1e-2;

  private final Ranks ranks;
  private final TreeCovariance covariance;
  private final int[][][] near;
  private final TileOwners owners;
  private final int[] exactRows;
  private List<FastProduct> byRank = List.of();
  private double tolerance = Double.POSITIVE_INFINITY;
  private double fineness;
  private int rebuilds;

  /**
   * A product.
   *
   * @param errors for each vector, the root mean square of the error of an entry
   */
  @SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
  record Checked(Matrix y, double[] errors) {}

  /** The exact rows are drawn from {@code usedRows}, the positions whose results will be read. */
  CheckedProduct(
      Ranks ranks,
      TreeCovariance covariance,
      int[][][] near,
      TileOwners owners,
      double fineness,
      int[] usedRows) {
    this.ranks = ranks;
    this.covariance = covariance;
    this.near = near;
    this.owners = owners;
    this.fineness = fineness * (covariance.correlation().smoothness() > 3 ? ANALYTIC_FINENESS : 1);
    exactRows =
        new SplittableRandom(0)
            .ints(EXACT_ROWS, 0, usedRows.length)
            .map(i -> usedRows[i])
            .toArray();
  }

  /**
   * A x for vectors as rows; collective.
   *
   * @param allowed for each vector, the error that an entry may have, unless rounding is to blame
   */
  Checked times(Matrix x, double[] allowed) {
    return times(x, allowed, 1);
  }

  /** The same, but bases are not made again for errors within {@code slack} times those allowed. */
  Checked times(Matrix x, double[] allowed, double slack) {
    double[] sizes = Arrays.stream(Blocks.rowMeanSquares(x)).map(Math::sqrt).toArray();
    double root = Math.sqrt(x.columns());
    // An error E in A gives a random x errors of ‖E‖ / √n times its own entries' size.
    double wanted = LOOSEST;
    for (int c = 0; c < sizes.length; c++) {
      wanted = sizes[c] > 0 ? Math.min(wanted, allowed[c] / 2 * root / sizes[c]) : wanted;
    }
    wanted = Math.max(wanted, UNIT_ROUNDOFF * root);
    if (wanted < tolerance / WORTH_TRYING) {
      build(wanted);
    }
    Matrix exact = exactRows(x);
    while (true) {
      Matrix y = ranks.each(rank -> byRank.get(rank.localIndex()).times(x, rank)).getFirst();
      double[] errors = errors(y, exact, x);
      double excess = 0;
      for (int c = 0; c < sizes.length; c++) {
        double rounding =
            16
                * UNIT_ROUNDOFF
                * (root * sizes[c] + 4 * Math.abs(exact.get(exact.largestInColumn(c), c)));
        excess = errors[c] > 0 ? Math.max(excess, errors[c] / (allowed[c] + rounding)) : excess;
      }
      excess = ranks.ofFirst(excess);
      if (!(excess > slack) || rebuilds++ >= MOST_REBUILDS) {
        return new Checked(y, errors);
      }
      fineness *= REFINEMENT;
      build(tolerance / Math.min(2 * excess, 10));
    }
  }

  private void build(double wanted) {
    tolerance = wanted;
    byRank = List.of();
    byRank = ranks.each(rank -> FastProduct.of(covariance, near, owners, wanted, fineness, rank));
  }

  /** A row for each exact row, and a column for each vector; without the noise. */
  private Matrix exactRows(Matrix x) {
    KdTree tree = covariance.tree();
    int boxes = 1 << Math.max(0, tree.depth() - 7);
    return ranks.once(
        work -> {
          Matrix[] sums = new Matrix[boxes];
          ParallelLoop.run(
              boxes,
              20_000_000,
              work,
              (i, own) -> {
                int node = boxes + i;
                sums[i] = Matrix.padded(EXACT_ROWS, x.rows());
                covariance.addField(
                    covariance.points(exactRows, own),
                    tree.positions(node),
                    x.columnRange(tree.start(node), tree.size(node)),
                    sums[i],
                    own);
              });
          Arrays.stream(sums).skip(1).forEach(sum -> sums[0].add(1, sum));
          return sums[0];
        });
  }

  private double[] errors(Matrix y, Matrix exact, Matrix x) {
    double[] errors = new double[y.rows()];
    for (int c = 0; c < errors.length; c++) {
      for (int i = 0; i < EXACT_ROWS; i++) {
        int p = exactRows[i];
        double error = y.get(c, p) - exact.get(i, c) - covariance.noise(p) * x.get(c, p);
        errors[c] += error * error / EXACT_ROWS;
      }
      errors[c] = Math.sqrt(errors[c]);
    }
    return errors;
  }
}
