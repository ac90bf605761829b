package dev.tilechol.inputs.matrix;

import java.util.Arrays;

/**
 * An order whose first tile is a coarse sample of all points. Once that tile is eliminated, distant
 * clusters of a rough field hardly depend on each other, so most of the factor has a tiny rank.
 *
 * <p>The other tiles are compact clusters, taken in turn from several regions. Tiles that follow
 * each other are then far apart, which keeps high ranks off the critical path.
 */
final class CoarseFirstOrder {
  private static final int REGION_BITS = 4;
  private static final int REGIONS = 1 << REGION_BITS;

  private CoarseFirstOrder() {}

  /** The input row at each position. There must be more points than one tile holds. */
  static int[] of(double[][] axes, int tileSize) {
    int[] clustered = KdOrder.withSampleFirst(axes, tileSize);
    // A last tile that is short keeps its place.
    int tiles = clustered.length / tileSize - 1;
    int[] order = Arrays.copyOf(clustered, clustered.length);
    int next = 1;
    for (int round = 0; next <= tiles; round++) {
      for (int turn = 0; turn < REGIONS; turn++) {
        // Each round starts one region later, or a rank would own the rows of one region alone.
        int region = Integer.reverse((round + turn) % REGIONS) >>> (Integer.SIZE - REGION_BITS);
        int tile = firstTile(region, tiles) + round;
        if (tile < firstTile(region + 1, tiles)) {
          System.arraycopy(clustered, (1 + tile) * tileSize, order, next++ * tileSize, tileSize);
        }
      }
    }
    return order;
  }

  private static int firstTile(int region, int tiles) {
    return (int) ((long) region * tiles / REGIONS);
  }
}
