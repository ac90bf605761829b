package dev.tilechol.lab.replay;

import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.solver.flat.CholeskyTask;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.flat.TileRanks;
import java.util.function.ToLongFunction;

/** The tiles below the diagonal of a traced factor: their ranks, and their sizes on the way. */
final class TracedTiles {
  /**
   * The mean bits of a packed entry at rank 1, fitted to the exponential kernel on a plane grid.
   */
  private static final double FEWEST_BITS = 14;

  /** Their growth with the logarithm of the rank, in the same runs. */
  private static final double BITS_GROWTH = 3.6;

  private final Tiling tiling;
  private final boolean packed;

  /** The bytes with all digits, row by row. */
  private final long[][] plainBytes;

  /**
   * @param sentBytes the size of a task's values in the trace
   * @throws IllegalArgumentException if its tiles were packed and it lacks their ranks
   */
  TracedTiles(RecordedRun run, TileLayout layout, ToLongFunction<CholeskyTask> sentBytes) {
    tiling = layout.tiling();
    packed = Boolean.parseBoolean(run.metadata().get("packed"));
    TileRanks stated = packed ? statedRanks(run, tiling.count()) : null;
    plainBytes = new long[tiling.count()][];
    for (int m = 0; m < tiling.count(); m++) {
      plainBytes[m] = new long[m];
      for (int k = 0; k < m; k++) {
        plainBytes[m][k] =
            stated != null && stated.of(m, k) > 0
                ? stated.of(m, k) * columnBytes(m, k)
                : sentBytes.applyAsLong(new Trsm(m, k));
      }
    }
  }

  private static TileRanks statedRanks(RecordedRun run, int tiles) {
    return TileRanks.in(run.metadata())
        .filter(ranks -> ranks.tiles() == tiles)
        .orElseThrow(() -> new IllegalArgumentException("it does not state a rank for each tile"));
  }

  private long columnBytes(int m, int k) {
    return (long) Double.BYTES * (tiling.size(m) + tiling.size(k));
  }

  /** Whether the traced run packed its tiles, which not every version that pipelines does. */
  boolean werePacked() {
    return packed;
  }

  /** That of a dense tile counts as half its side, at which U and V would be as large. */
  int tileRank(int m, int k) {
    return (int) (plainBytes[m][k] / columnBytes(m, k));
  }

  /**
   * The size of a tile at (m, k) whose rank is a share of the finished one's.
   *
   * @param packs whether to estimate its packed size
   */
  long bytes(int m, int k, double share, boolean packs) {
    double bytes = share * (double) plainBytes[m][k];
    boolean dense = plainBytes[m][k] >= (long) Double.BYTES * tiling.size(m) * tiling.size(k);
    double bits = FEWEST_BITS + BITS_GROWTH * StrictMath.log(Math.max(1, share * tileRank(m, k)));
    return Math.round(packs && !dense ? bytes * bits / Double.SIZE : bytes);
  }
}
