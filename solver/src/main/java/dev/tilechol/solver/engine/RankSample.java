package dev.tilechol.solver.engine;

import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.tlr.compress.TileSum;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.TileBytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A guess of every tile's rank, from compressing a few tiles of A. Tiles are sorted from near to
 * far and cut into strata that double in size, since the few near tiles vary most.
 */
final class RankSample {
  private static final int MOST_CANDIDATES = 40_000;
  private static final int SAMPLES_PER_STRATUM = 4;

  /** A tile, and a bound of its norm for each of its entries. */
  private record Place(int m, int k, double nearness) {}

  private static final Comparator<Place> NEAR_FIRST =
      Comparator.comparingDouble((Place place) -> -place.nearness())
          .thenComparingInt(place -> place.m() - place.k())
          .thenComparingInt(Place::k);

  private final TiledMatrix matrix;
  private final List<Place> lastOfStratum = new ArrayList<>();
  private final List<Double> stratumRanks = new ArrayList<>();
  private final double meanRank;

  RankSample(Ranks ranks, TiledMatrix matrix, double tolerance) {
    this.matrix = matrix;
    var random = new SplittableRandom(0);
    List<Place> places = candidates(random);
    List<Place> samples = new ArrayList<>();
    List<Integer> sizes = new ArrayList<>();
    int size = Math.max(1, places.size() / matrix.tiling().count());
    for (int first = 0; first < places.size(); first += size, size *= 2) {
      size = Math.min(size, places.size() - first);
      for (int s = 0; s < SAMPLES_PER_STRATUM; s++) {
        samples.add(
            places.get(first + (int) ((s + random.nextDouble()) * size / SAMPLES_PER_STRATUM)));
      }
      sizes.add(size);
      lastOfStratum.add(places.get(first + size - 1));
    }
    Matrix found =
        ranks.shared(
            samples.size(),
            1,
            samples.size(),
            (s, out, work) -> out.set(s, 0, measure(samples.get(s), tolerance, work)));
    double total = 0;
    for (int stratum = 0; stratum < sizes.size(); stratum++) {
      double sum = 0;
      for (int s = 0; s < SAMPLES_PER_STRATUM; s++) {
        sum += found.get(stratum * SAMPLES_PER_STRATUM + s, 0);
      }
      stratumRanks.add(sum / SAMPLES_PER_STRATUM);
      total += sum / SAMPLES_PER_STRATUM * sizes.get(stratum);
    }
    meanRank = total / Math.max(1, places.size());
  }

  /** The mean over the tiles below the diagonal. A dense tile counts as half its side. */
  double meanRank() {
    return meanRank;
  }

  double tileRank(int m, int k) {
    Place place = place(m, k);
    int stratum = 0;
    while (stratum + 1 < stratumRanks.size()
        && NEAR_FIRST.compare(place, lastOfStratum.get(stratum)) > 0) {
      stratum++;
    }
    return stratumRanks.get(stratum);
  }

  /** All the tiles below the diagonal, or if they are too many, an even random choice. */
  private List<Place> candidates(SplittableRandom random) {
    int count = matrix.tiling().count();
    List<Place> places = new ArrayList<>();
    if ((long) count * (count - 1) / 2 <= MOST_CANDIDATES) {
      for (int m = 1; m < count; m++) {
        for (int k = 0; k < m; k++) {
          places.add(place(m, k));
        }
      }
    } else {
      while (places.size() < MOST_CANDIDATES) {
        int a = random.nextInt(count);
        int b = random.nextInt(count);
        if (a != b) {
          places.add(place(Math.max(a, b), Math.min(a, b)));
        }
      }
    }
    places.sort(NEAR_FIRST);
    return places;
  }

  private Place place(int m, int k) {
    var block = matrix.block(m, k);
    return new Place(m, k, block.normBound() / Math.sqrt((double) block.rows() * block.columns()));
  }

  private double measure(Place place, double tolerance, Workspace work) {
    Tiling tiling = matrix.tiling();
    int rows = tiling.size(place.m());
    int columns = tiling.size(place.k());
    if (tolerance == 0) {
      return columns / 2.0;
    }
    var sum = new TileSum(rows, columns, tolerance, work);
    sum.add(matrix.block(place.m(), place.k()));
    return (double) TileBytes.size(sum.compress(0).tile()) / Double.BYTES / (rows + columns);
  }
}
