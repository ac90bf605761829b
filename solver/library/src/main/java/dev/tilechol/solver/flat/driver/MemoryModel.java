package dev.tilechol.solver.flat.driver;

import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.factorization.Heap;
import dev.tilechol.solver.factorization.RowOrder;
import dev.tilechol.solver.flat.TileSizes;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.tlr.dense.Triangle;
import java.util.Arrays;
import java.util.Optional;

/**
 * The heap that a factorization needs in each process, set against the heap that there is. A
 * factor's width is the number of doubles that it takes for each row.
 */
final class MemoryModel {
  /** A diagonal tile that is factored by halves is about as wide as a whole one of this size. */
  static final int HALVED_AS_LARGE_AS = 640;

  private static final long BYTES_PER_ROW = 100;

  /** The objects around a tile's entries. */
  private static final long BYTES_PER_TILE = 200;

  private static final int SCRATCH_TILES = 3;
  private static final int HALVED_SCRATCH_WIDTH = 2500;

  /** More than the diagonal and near tiles of most factors take. */
  private static final int GENEROUS_NEAR_WIDTH = 2500;

  /** How many times the median rank the far tiles may have on average, generously. */
  private static final int GENEROUS_RANK_RATIO = 3;

  /** An estimate is rough, so a problem is refused only if it would not fit even at this share. */
  private static final double BENEFIT_OF_DOUBT = 0.7;

  /** Introduces a figure that leaves out the tiles off the diagonal. */
  private static final String UNSAMPLED = "many times";

  private final Ranks ranks;
  private final TiledMatrix matrix;
  private final Tiling tiling;
  private final long available;
  private final double workers;
  private volatile Optional<LimitException> shortage = Optional.empty();

  MemoryModel(Ranks ranks, TiledMatrix matrix) {
    this.ranks = ranks;
    this.matrix = matrix;
    this.tiling = matrix.tiling();
    this.available = Heap.leastOf(ranks);
    long most = Arrays.stream(ranks.exchange(ranks.options().workers())).max().orElseThrow();
    this.workers = (double) Math.min(most, tiling.count());
  }

  /** The least heap of any process. */
  long available() {
    return available;
  }

  long factorBytes(double width) {
    return (long) (Double.BYTES * width * tiling.n());
  }

  /** The heap that each process needs for a factor of this width. */
  long needed(double width, double tolerance) {
    double count = tiling.count();
    double factor = (double) factorBytes(width);
    double share = Math.min(1, ranks.localCount() / Math.min(ranks.count(), count));
    double tiles = share * (factor + BYTES_PER_TILE * count * count / 2);
    double received = ranks.count() == 1 ? 0 : factor * Math.min(8 / count, 1.0 / ranks.count());
    double vectors = (double) factorBytes(2.0 * Math.min(64, RowOrder.batchColumns(tiling.n())));
    double beside = ranks.localCount() * Math.max(received, vectors) + scratch(tolerance);
    return (long)
        ((Heap.BASE_BYTES + (double) (BYTES_PER_ROW * tiling.n()) + tiles + beside)
            / Heap.USABLE_SHARE);
  }

  /** The scratch space of all this process's workers. */
  private double scratch(double tolerance) {
    double width = SCRATCH_TILES * (double) tiling.tileSize();
    width = isHalved(tolerance) ? Math.min(width, HALVED_SCRATCH_WIDTH) : width;
    double busy = Math.min(ranks.localCount() * workers, tiling.count() - 1);
    return Double.BYTES * width * tiling.tileSize() * Math.max(isHalved(tolerance) ? 1 : 0, busy);
  }

  private boolean isHalved(double tolerance) {
    return TileSizes.isHalved(matrix, 0, tolerance, ranks.count());
  }

  /** Whether there is room to work on tiles, were none of them kept. */
  boolean canSample(double tolerance) {
    return tolerance == 0 || needed(0, tolerance) <= available;
  }

  /** The width of the diagonal alone, or of a dense factor. */
  double leastWidth(double tolerance) {
    int size = isHalved(tolerance) ? HALVED_AS_LARGE_AS : tiling.tileSize();
    return tolerance == 0 ? denseWidth() : Triangle.width(size);
  }

  private double denseWidth() {
    return Triangle.width(tiling.tileSize()) + (tiling.n() - tiling.tileSize()) / 2.0;
  }

  /** Whether the factor may fit. Tiles are sampled only as far as that is in doubt. */
  boolean fits(double tolerance) {
    shortage = Optional.empty();
    if (needed(denseWidth(), tolerance) <= available) {
      return true;
    }
    // Should the sampling itself run out of memory, this first figure stands.
    long needed = expect(leastWidth(tolerance), tolerance, tolerance == 0 ? "about" : UNSAMPLED);
    if (tolerance > 0 && canSample(tolerance)) {
      if (needed(generousWidth(tolerance), tolerance) <= available) {
        return true;
      }
      needed = expect(new RankSample(ranks, matrix, tolerance).width(), tolerance, "about");
    } else if (tolerance > 0) {
      needed = expect(RankSample.thinned(ranks, matrix, tolerance).width(), tolerance, "at least");
    }
    return (tolerance == 0 ? Heap.USABLE_SHARE : BENEFIT_OF_DOUBT) * (double) needed
        <= (double) available;
  }

  private long expect(double width, double tolerance, String how) {
    long needed = needed(width, tolerance);
    String what = "factoring " + tiling.n() + " rows needs " + how;
    shortage =
        needed > available ? Optional.of(Heap.shortage(what, needed, available)) : Optional.empty();
    return needed;
  }

  private double generousWidth(double tolerance) {
    double far = GENEROUS_RANK_RATIO * RankSample.medianRank(ranks, matrix, tolerance);
    return leastWidth(tolerance) + GENEROUS_NEAR_WIDTH + far * (tiling.count() - 1);
  }

  Optional<LimitException> refusal(double tolerance) {
    try {
      return fits(tolerance) ? Optional.empty() : Optional.of(outgrown());
    } catch (OutOfMemoryError e) {
      throw ranks.endOthers(outgrown());
    }
  }

  /** Stops a factorization that outgrows the heap, before the collector starts to thrash. */
  void watch(long tileBytes) {
    if (!Heap.holds(tileBytes)) {
      throw outgrown();
    }
  }

  /** The failure of a factorization that does not fit, with its estimate if that foresaw it. */
  LimitException outgrown() {
    return shortage.orElseGet(Heap::exhausted);
  }
}
