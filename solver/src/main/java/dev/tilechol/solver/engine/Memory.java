package dev.tilechol.solver.engine;

import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.LimitException.Resource;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.solve.SpreadFactor;
import dev.tilechol.solver.text.Figures;
import dev.tilechol.tlr.dense.Triangle;
import java.nio.file.Path;
import java.util.Arrays;

/** The heap that a factorization needs in each process, set against the heap that there is. */
final class Memory {
  private static final long BASE_BYTES = 16L << 20;
  private static final long BYTES_PER_ROW = 100;

  /** The objects around a tile's entries. */
  private static final long BYTES_PER_TILE = 200;

  private static final double SCRATCH_TILES_PER_WORKER = 3;

  /** The collector thrashes once live data pass this share of the heap. */
  private static final double USABLE_SHARE = 0.9;

  /** An estimate is rough, so a problem is refused only if it would not fit even at this share. */
  private static final double BENEFIT_OF_DOUBT = 0.75;

  private static final String ADVICE =
      " Give it more memory, spread it over more hosts, or loosen the tolerance.";

  private final Ranks ranks;
  private final TiledMatrix matrix;
  private final Tiling tiling;
  private final long available;
  private final long workers;
  private volatile long expected = LimitException.UNKNOWN;

  Memory(Ranks ranks, TiledMatrix matrix) {
    this.ranks = ranks;
    this.matrix = matrix;
    this.tiling = matrix.tiling();
    this.available = Arrays.stream(ranks.exchange(heap())).min().orElseThrow();
    // Hosts may differ, and every process must come to the same decision.
    this.workers = Arrays.stream(ranks.exchange(ranks.options().workers())).max().orElseThrow();
  }

  /** The least heap of any process. */
  long available() {
    return available;
  }

  /** The size of the factor, given the mean rank of its tiles below the diagonal. */
  double factorBytes(double meanRank) {
    double n = tiling.n();
    double b = tiling.tileSize();
    double diagonal = n * Math.min(b, (b + Triangle.WIDTH) / 2);
    return Double.BYTES * (diagonal + n * (tiling.count() - 1) * meanRank);
  }

  /** The heap that each process needs for a factor of this size. */
  long needed(double factorBytes) {
    double count = tiling.count();
    double b = tiling.tileSize();
    double share = Math.min(1, (double) ranks.localCount() / Math.min(ranks.count(), count));
    double tiles = share * (factorBytes + BYTES_PER_TILE * count * count / 2);
    double scratch =
        Math.min((double) workers, count - 1) * SCRATCH_TILES_PER_WORKER * Double.BYTES * b * b;
    double received = ranks.count() == 1 ? 0 : 8 * factorBytes / count;
    double vectors =
        2.0 * Double.BYTES * tiling.n() * Math.min(64, SpreadFactor.batchColumns(tiling.n()));
    double perRank = scratch + Math.min(received, factorBytes / ranks.count()) + vectors;
    double all = BASE_BYTES + BYTES_PER_ROW * tiling.n() + tiles + ranks.localCount() * perRank;
    return (long) (all / USABLE_SHARE);
  }

  /** Whether the factor may fit. No tile is sampled if even a dense factor would. */
  boolean fits(double tolerance) {
    long dense = needed(factorBytes(tiling.tileSize() / 2.0));
    expected =
        dense <= available || tolerance == 0 ? dense : needed(factorBytes(sample(tolerance)));
    return BENEFIT_OF_DOUBT * (double) expected <= (double) available;
  }

  private double sample(double tolerance) {
    double tileBytes = (double) Double.BYTES * tiling.tileSize() * tiling.tileSize();
    double sampling = 2 * tileBytes * ranks.localCount() * (double) workers;
    return sampling > (double) available ? 0 : new RankSample(ranks, matrix, tolerance).meanRank();
  }

  void require(double tolerance) {
    if (!fits(tolerance)) {
      throw shortage("factoring " + tiling.n() + " rows needs about", expected, available);
    }
  }

  /**
   * Stops a factorization that has outgrown its estimate, before the collector starts to thrash.
   */
  void watch(long tileBytes) {
    if ((double) (tileBytes + BASE_BYTES) > USABLE_SHARE * (double) heap()) {
      throw outgrown();
    }
  }

  /** The failure of a factorization that has used up the heap. */
  LimitException outgrown() {
    return expected > heap()
        ? shortage("factoring " + tiling.n() + " rows needs about", expected, heap())
        : exhausted();
  }

  /** Refuses a saved factor whose share of tiles is larger than the heap. */
  static void requireRoomFor(Path file, Ranks ranks) {
    double share = (double) file.toFile().length() * ranks.localCount() / ranks.count();
    long needed = (long) ((share + BASE_BYTES) / USABLE_SHARE);
    if (needed > heap()) {
      throw ranks.endOthers(shortage("loading " + file + " needs about", needed, heap()));
    }
  }

  static LimitException exhausted() {
    return new LimitException(
        Resource.MEMORY,
        LimitException.UNKNOWN,
        heap(),
        "not enough memory: the work needs more than the "
            + Figures.bytes((double) heap())
            + " that each process has."
            + ADVICE);
  }

  private static LimitException shortage(String what, long needed, long available) {
    return new LimitException(
        Resource.MEMORY,
        needed,
        available,
        "not enough memory: "
            + what
            + " "
            + Figures.bytes((double) needed)
            + " in each process, which has "
            + Figures.bytes((double) available)
            + "."
            + ADVICE);
  }

  private static long heap() {
    return Runtime.getRuntime().maxMemory();
  }
}
