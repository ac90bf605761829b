package dev.tilechol.solver.flat;

import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.tlr.compress.TileSum;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Arrays;
import java.util.OptionalDouble;

/**
 * The default tile size. It affects the bits, so it depends on the problem and the number of
 * processes alone.
 *
 * <p>Tiles near the diagonal cost about n r², where their tile rank r grows with the tile size b,
 * and the products of the others about n³ / b². The best b is therefore a multiple of √n that falls
 * as the covariance gets rougher. Roughness is measured, as the rank between two small neighbouring
 * clusters. The time changes little within a factor of two of the best size.
 */
public final class TileSizes {
  private static final int LEAST = 256;
  private static final int GREATEST = 8192;
  private static final int GREATEST_DENSE = 1024;

  /** Below this many rows, any size takes less time than measuring would. */
  private static final int MEASURED_FROM = 8192;

  private static final int PROBE_SIZE = 256;
  private static final int PROBES = 3;

  /** Fitted to timings: the best b is (this / the probe's rank)^1.75 √n. */
  private static final double UNIT_TILE_RANK = 160;

  /**
   * From so many processes on, the chain of tasks along the diagonal counts for more than the work.
   */
  private static final int MANY_PROCESSES = 8;

  private static final int HALVED_FROM = 768;
  private static final int HALVED_FROM_IN_LONG_CHAINS = 1536;

  private TileSizes() {}

  /** Whether diagonal tile k is factored by halves, and so takes less room than its triangle. */
  public static boolean isHalved(TiledMatrix matrix, int k, double tolerance, int processes) {
    return tolerance > 0
        && matrix.tiling().size(k) >= halvedFrom(processes, matrix.isCoarseFirst())
        && matrix.block(k, k).quadrants().isPresent();
  }

  /**
   * The size from which the diagonal tiles of a matrix with a geometry are halved. Halving
   * lengthens the chain along the diagonal, which matters with many processes, or with the many
   * tiles behind a coarse one.
   */
  private static int halvedFrom(int processes, boolean coarseFirst) {
    return processes < MANY_PROCESSES && !coarseFirst ? HALVED_FROM : HALVED_FROM_IN_LONG_CHAINS;
  }

  /**
   * The best tile size in k-d order on one process, over √n; empty where it is not worth measuring.
   */
  public static OptionalDouble multiple(PointCovariance covariance, double tolerance) {
    int n = covariance.size();
    if (tolerance == 0 || n < MEASURED_FROM) {
      return OptionalDouble.empty();
    }
    int[] tileRanks = new int[PROBES];
    var work = new Workspace();
    Arrays.setAll(
        tileRanks, i -> probe(covariance, (int) ((i + 0.5) * n / PROBES), tolerance, work));
    Arrays.sort(tileRanks);
    double multiple = StrictMath.pow(UNIT_TILE_RANK / Math.max(1, tileRanks[PROBES / 2]), 1.75);
    return OptionalDouble.of(Math.clamp(multiple, 3, 12));
  }

  /** For a covariance of n rows with that {@link #multiple}. */
  public static int of(int n, double multiple, int processes) {
    double fraction = processes < MANY_PROCESSES ? 1 : 2 / 3.0;
    return near(n, Math.min(GREATEST, multiple * fraction * Math.sqrt(n)), processes);
  }

  /** For a matrix of n rows that has no geometry, or stays dense. */
  public static int of(int n, int processes) {
    return near(n, Math.min(GREATEST_DENSE, 6 * Math.sqrt(n)), processes);
  }

  /**
   * A size near the one wanted that leaves each process enough tile rows to keep its workers busy.
   */
  private static int near(int n, double wanted, int processes) {
    return evenlyCut(
        n,
        Math.max(
            LEAST,
            Math.min(wanted, Math.max(1024.0 / processes, n / (16.0 * Math.max(2, processes))))));
  }

  /** A power of two of tiles lets the k-d tree cut every cluster in its middle. */
  static int evenlyCut(int n, double size) {
    int count = Integer.highestOneBit((int) Math.max(1, Math.sqrt(2) * n / size));
    return Math.min(n, Math.ceilDiv(Math.ceilDiv(n, count), 32) * 32);
  }

  /** The rank between the two halves of the points nearest to one row's. */
  private static int probe(PointCovariance covariance, int row, double tolerance, Workspace work) {
    var sum = new TileSum(PROBE_SIZE, PROBE_SIZE, tolerance, work);
    sum.add(new PointMatrix(covariance.around(row, 2 * PROBE_SIZE), PROBE_SIZE).block(1, 0));
    return Math.min(PROBE_SIZE / 2, sum.compress(0).tile().rankBound());
  }
}
