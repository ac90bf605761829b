package dev.tilechol.solver.flat.driver;

import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.solver.flat.CoarseTile;
import dev.tilechol.solver.flat.TileSizes;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.tlr.compress.BadPivotException;
import dev.tilechol.tlr.compress.BlockSource;
import dev.tilechol.tlr.compress.DiagonalSum;
import dev.tilechol.tlr.compress.TileSum;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Triangle;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Tile;
import dev.tilechol.tlr.tile.TileBytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A guess of every tile's size, from compressing a few tiles of A, behind its coarse tile if it has
 * one. Tiles are sorted from near to far and cut into strata that double in size, since the few
 * near tiles vary most. A dense tile counts as having half its side for a rank, which takes the
 * same room.
 */
final class RankSample {
  private static final int MOST_CANDIDATES = 40_000;
  private static final int SAMPLES_PER_STRATUM = 4;
  private static final int DIAGONAL_SAMPLES = 2;
  private static final int THINNED_SIDE = 512;

  /** A tile, and a bound of its entries. */
  private record Place(int m, int k, double nearness) {}

  private record Stratum(Place last, int size, double tileRank) {}

  private static final Comparator<Place> NEAR_FIRST =
      Comparator.comparingDouble((Place place) -> -place.nearness())
          .thenComparingInt(place -> place.m() - place.k())
          .thenComparingInt(Place::k);

  private final TiledMatrix matrix;
  private final List<Stratum> strata = new ArrayList<>();
  private final double diagonalWidth;

  RankSample(Ranks ranks, TiledMatrix matrix, double tolerance) {
    this(ranks, matrix, tolerance, 1);
  }

  /**
   * A sample that needs only a few megabytes, and errs low: behind a coarse tile, far ones count as
   * zero.
   */
  static RankSample thinned(Ranks ranks, TiledMatrix matrix, double tolerance) {
    int stride = Math.ceilDiv(matrix.tiling().tileSize(), THINNED_SIDE);
    return new RankSample(ranks, matrix, tolerance, stride);
  }

  private RankSample(Ranks ranks, TiledMatrix matrix, double tolerance, int stride) {
    this.matrix = matrix;
    List<Place> places = candidates(matrix);
    var random = new SplittableRandom(0);
    List<List<Place>> groups = new ArrayList<>();
    List<Place> samples = new ArrayList<>();
    int size = Math.max(1, places.size() / matrix.tiling().count());
    for (int first = 0; first < places.size(); first += size, size *= 2) {
      size = Math.min(size, places.size() - first);
      groups.add(places.subList(first, first + size));
      for (int s = 0; s < SAMPLES_PER_STRATUM; s++) {
        samples.add(
            places.get(first + (int) ((s + random.nextDouble()) * size / SAMPLES_PER_STRATUM)));
      }
    }
    for (int s = 0; s < DIAGONAL_SAMPLES; s++) {
      int k = s * (matrix.tiling().count() - 1) / DIAGONAL_SAMPLES;
      samples.add(place(matrix, k, k));
    }
    Matrix found = measure(ranks, matrix, samples, tolerance, stride);
    for (List<Place> group : groups) {
      double tileRank = mean(found, strata.size() * SAMPLES_PER_STRATUM, SAMPLES_PER_STRATUM);
      strata.add(new Stratum(group.getLast(), group.size(), tileRank));
    }
    diagonalWidth = mean(found, samples.size() - DIAGONAL_SAMPLES, DIAGONAL_SAMPLES);
  }

  /** The rank of one tile at a middling distance, which is quick to find. */
  static double medianRank(Ranks ranks, TiledMatrix matrix, double tolerance) {
    List<Place> places = candidates(matrix);
    return places.isEmpty()
        ? 0
        : measure(ranks, matrix, List.of(places.get(places.size() / 2)), tolerance, 1).get(0, 0);
  }

  /** The doubles for each row of a diagonal tile. */
  double diagonalWidth() {
    return diagonalWidth;
  }

  /** The doubles for each row of the whole factor. */
  double width() {
    double ranks = strata.stream().mapToDouble(s -> s.size() * s.tileRank()).sum();
    int places = strata.stream().mapToInt(Stratum::size).sum();
    return diagonalWidth + (matrix.tiling().count() - 1) * ranks / Math.max(1, places);
  }

  double tileRank(int m, int k) {
    Place place = place(matrix, m, k);
    return strata.stream()
        .filter(stratum -> NEAR_FIRST.compare(place, stratum.last()) <= 0)
        .findFirst()
        .orElse(strata.getLast())
        .tileRank();
  }

  /** All the tiles below the diagonal, or if they are too many, an even random choice. */
  private static List<Place> candidates(TiledMatrix matrix) {
    int count = matrix.tiling().count();
    List<Place> places = new ArrayList<>();
    if ((long) count * (count - 1) / 2 <= MOST_CANDIDATES) {
      for (int m = 1; m < count; m++) {
        for (int k = 0; k < m; k++) {
          places.add(place(matrix, m, k));
        }
      }
    } else {
      var random = new SplittableRandom(0);
      while (places.size() < MOST_CANDIDATES) {
        int a = random.nextInt(count);
        int b = (a + 1 + random.nextInt(count - 1)) % count;
        places.add(place(matrix, Math.max(a, b), Math.min(a, b)));
      }
    }
    places.sort(NEAR_FIRST);
    return places;
  }

  private static Place place(TiledMatrix matrix, int m, int k) {
    BlockSource block = matrix.block(m, k);
    return new Place(m, k, block.normBound() / Math.sqrt((double) block.rows() * block.columns()));
  }

  private static double mean(Matrix values, int first, int count) {
    return IntStream.range(first, first + count).mapToDouble(s -> values.get(s, 0)).sum() / count;
  }

  private static Matrix measure(
      Ranks ranks, TiledMatrix matrix, List<Place> places, double tolerance, int stride) {
    // A thinned sample is for a small heap, which holds the scratch space of only one worker.
    int steps = stride == 1 ? places.size() : 1;
    Optional<CoarseTile> screen =
        matrix.isCoarseFirst() && stride == 1
            ? ranks.alone(() -> CoarseTile.of(matrix, tolerance, new Workspace()))
            : Optional.empty();
    return ranks.shared(
        places.size(),
        1,
        steps,
        (step, out, work) -> {
          for (int s = step; s < places.size(); s += steps) {
            Place place = places.get(s);
            BlockSource block = matrix.block(place.m(), place.k());
            long mark = work.mark();
            if (place.m() == place.k()) {
              out.set(
                  s, 0, measureDiagonal(matrix, place.k(), tolerance, ranks.count(), stride, work));
            } else if (screen.isPresent()) {
              out.set(s, 0, rankOf(behind(screen.get(), place, work)));
            } else if (!matrix.isCoarseFirst() || block.landmarks().isEmpty()) {
              out.set(
                  s,
                  0,
                  measureRank(
                      stride == 1 ? block : new StridedBlock(block, stride), tolerance, work));
            }
            work.release(mark);
          }
        });
  }

  private static double measureRank(BlockSource block, double tolerance, Workspace work) {
    if (tolerance == 0) {
      return block.columns() / 2.0;
    }
    var sum = new TileSum(block.rows(), block.columns(), tolerance, work);
    sum.add(block);
    return rankOf(sum.compress(0).tile());
  }

  private static Tile behind(CoarseTile screen, Place place, Workspace work) {
    Tile first = screen.firstOfRow(place.m(), work);
    return place.k() == 0
        ? first
        : screen.behind(place.m(), first, place.k(), screen.firstOfRow(place.k(), work), work);
  }

  private static double rankOf(Tile tile) {
    return (double) TileBytes.size(tile) / Double.BYTES / (tile.rows() + tile.columns());
  }

  private static double measureDiagonal(
      TiledMatrix matrix, int k, double tolerance, int ranks, int stride, Workspace work) {
    BlockSource block = matrix.block(k, k);
    if (!TileSizes.isHalved(matrix, k, tolerance, ranks)) {
      return Triangle.width(block.rows());
    }
    double usual = Triangle.width(Math.min(block.rows(), MemoryModel.HALVED_AS_LARGE_AS));
    if (stride > 1) {
      return usual;
    }
    try {
      long bytes = TileBytes.size(new DiagonalSum(block, 0, tolerance, true).factor(0, work));
      return (double) bytes / Double.BYTES / block.rows();
    } catch (BadPivotException _) {
      return usual;
    }
  }
}
