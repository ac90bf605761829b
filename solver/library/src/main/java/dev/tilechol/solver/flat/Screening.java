package dev.tilechol.solver.flat;

import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Tile;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;

/**
 * Decides whether a covariance is factored with a coarse sample of its points first. That pays
 * where the sample screens distant clusters from each other, which is measured. It holds for rough
 * fields in two dimensions, and not for smooth ones or under much noise.
 */
public final class Screening {
  /**
   * Smaller problems spend their time between neighbouring clusters, which nothing screens. They
   * get a coarse tile only if their tiles are small anyway, as on many processes.
   */
  private static final int FROM_ROWS = 100_000;

  /** The tile size over √n. Its square is the number of coarse points in each cluster. */
  private static final double USUAL_MULTIPLE = 2;

  private static final double GREATEST_MULTIPLE = 2.9;

  /** Where neighbours have so low a rank that larger tiles suit k-d order, those are faster. */
  private static final double GREATEST_PLAIN_MULTIPLE = 8;

  private static final int LEAST_SIZE = 128;
  private static final int LEAST_TILES = 64;
  private static final int PROBED_ROWS = 8;

  /** The greatest median rank behind the sample at which it has been seen to pay. */
  private static final int GREATEST_TILE_RANK = 5;

  private Screening() {}

  /**
   * The tile size to try where the user gave none, if any is worth trying.
   *
   * @param plainMultiple the covariance's {@link TileSizes#multiple}
   */
  public static OptionalInt tileSize(int n, double plainMultiple) {
    return n < FROM_ROWS || plainMultiple > GREATEST_PLAIN_MULTIPLE
        ? OptionalInt.empty()
        : OptionalInt.of(TileSizes.evenlyCut(n, USUAL_MULTIPLE * Math.sqrt(n)));
  }

  /** The matrix with a coarse tile first, if that pays with tiles of this size. */
  public static Optional<PointMatrix> apply(
      PointCovariance covariance, int tileSize, double tolerance) {
    int n = covariance.size();
    if (!covariance.correlation().isRough()
        || tolerance == 0
        || tileSize < LEAST_SIZE
        || tileSize > GREATEST_MULTIPLE * Math.sqrt(n)
        || n / tileSize < LEAST_TILES) {
      return Optional.empty();
    }
    PointMatrix matrix = PointMatrix.coarseFirst(covariance, tileSize);
    var work = new Workspace();
    return CoarseTile.of(matrix, tolerance, work)
        .filter(
            coarse -> medianTileRank(coarse, matrix.tiling().count(), work) <= GREATEST_TILE_RANK)
        .map(_ -> matrix);
  }

  /** Over all pairs of a few random tile rows. */
  private static int medianTileRank(CoarseTile coarse, int tiles, Workspace work) {
    int[] rows = new SplittableRandom(0).ints(1, tiles).distinct().limit(PROBED_ROWS).toArray();
    Tile[] first = new Tile[rows.length];
    int[] tileRanks = new int[rows.length * (rows.length - 1) / 2];
    for (int i = 0, pair = 0; i < rows.length; i++) {
      first[i] = coarse.firstOfRow(rows[i], work);
      if (first[i] instanceof Tile.Dense) {
        return Integer.MAX_VALUE;
      }
      for (int j = 0; j < i; j++) {
        tileRanks[pair++] = coarse.behind(rows[i], first[i], rows[j], first[j], work).rankBound();
      }
    }
    Arrays.sort(tileRanks);
    return tileRanks[tileRanks.length / 2];
  }
}
