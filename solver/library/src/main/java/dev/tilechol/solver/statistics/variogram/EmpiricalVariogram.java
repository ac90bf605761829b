package dev.tilechol.solver.statistics.variogram;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.solver.api.Variogram;
import dev.tilechol.solver.api.VariogramOptions;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Matheron's estimator, on what ordinary least squares leaves of the values.
 *
 * <p>Near pairs are a tiny share of all, yet matter most. So where there are too many pairs, each
 * octave of distance gets a sample of its own, of equal size, from the candidates within its reach.
 */
public final class EmpiricalVariogram {
  /** Up to so many candidates all are used: those of any 10,000 points. */
  private static final long MOST_CANDIDATES = 100_000_000;

  /** The candidates that an octave draws, or as many for each point if that is more. */
  private static final long DRAWS = 10_000_000;

  private static final long DRAWS_PER_POINT = 10;

  /** Pairs of a grid lie on the edges of bins and sectors, and rounding must not split them. */
  private static final double EDGE = 1e-9;

  /** The model costs far more than a pair, so past so many pairs of a bin it is thinned. */
  private static final int MODEL_PAIRS = 100_000;

  private static final int MODEL_STRIDE = 31;

  private final VariogramOptions options;
  private final boolean lonLat;
  private final double cutoff;
  private final NearPairs pairs;
  private final double[] residuals;
  private final @Nullable SymmetricMatrix model;

  /** By direction and then by bin. */
  private final BinSums[][] sums;

  private static final class BinSums {
    long pairs;
    long stride;
    double distance;
    double squares;
    double model;
    double modelWeight;
  }

  private EmpiricalVariogram(Trend trend, VariogramOptions options, LagSpace space) {
    this.options = options;
    cutoff = space.cutoff();
    lonLat = trend.sample().sites().points().isLonLat();
    pairs = new NearPairs(space.axes());
    residuals = Vectors.pick(trend.leftover(), pairs.rows());
    model = options.model().map(trend.sample()::matrix).orElse(null);
    sums = new BinSums[options.directions()][options.bins()];
    Arrays.stream(sums).forEach(direction -> Arrays.setAll(direction, _ -> new BinSums()));
  }

  /** The variogram of a trend's sample. It has no bins if all points are at one place. */
  public static Variogram of(Trend trend, VariogramOptions options) {
    Points points = trend.sample().sites().points();
    if (options.directions() > 1 && points.dimensions() != 2) {
      throw BadInputException.inParameter(
          "directions", "needs two coordinates, but these points have " + points.dimensions());
    }
    var space = new LagSpace(points, options);
    return space.cutoff() == 0
        ? new Variogram(0, List.of(), List.of())
        : new Variogram(
            space.cutoff(), space.matched(), new EmpiricalVariogram(trend, options, space).bins());
  }

  private List<Variogram.Bin> bins() {
    var random = new SplittableRandom(options.seed());
    long draws = Math.max(DRAWS, DRAWS_PER_POINT * residuals.length);
    for (int end = options.bins(); end > 0; ) {
      double radius = cutoff * (end + 2 * EDGE) / options.bins();
      long candidates = pairs.candidates(radius);
      boolean all = candidates <= (end == options.bins() ? MOST_CANDIDATES : draws);
      int first = all ? 0 : end / 2;
      fill(first, end, radius, all ? 1 : Math.ceilDiv(candidates, draws), random);
      end = first;
    }
    List<Variogram.Bin> bins = new ArrayList<>();
    for (int direction = 0; direction < sums.length; direction++) {
      for (BinSums bin : sums[direction]) {
        if (bin.pairs > 0) {
          double count = (double) bin.pairs;
          bins.add(
              new Variogram.Bin(
                  180.0 * direction / sums.length,
                  bin.pairs,
                  1.0 / bin.stride,
                  bin.distance / count,
                  bin.squares / count / 2,
                  bin.model / bin.modelWeight));
        }
      }
    }
    return bins;
  }

  /** Fills the bins from {@code first} to before {@code end}. A bin includes its upper edge. */
  private void fill(int first, int end, double radius, long stride, SplittableRandom random) {
    double width = cutoff / options.bins();
    pairs.sample(
        radius,
        stride,
        random,
        (p, q) -> {
          double distance = Math.sqrt(Embedding.squaredDistance(pairs.axes(), p, q));
          int bin = (int) (distance / width - EDGE);
          if (distance <= radius && bin >= first && bin < end) {
            int sector = sums.length == 1 ? 0 : sector(p, q);
            for (int s = Math.max(0, sector); s < (sector < 0 ? sums.length : sector + 1); s++) {
              add(sums[s][bin], p, q, distance, stride);
            }
          }
        });
  }

  private void add(BinSums bin, int p, int q, double distance, long stride) {
    bin.pairs++;
    bin.stride = stride;
    bin.distance += distance;
    bin.squares += (residuals[p] - residuals[q]) * (residuals[p] - residuals[q]);
    int weight = bin.pairs <= MODEL_PAIRS ? 1 : MODEL_STRIDE;
    if (model != null && bin.pairs % weight == 0) {
      int i = pairs.rows()[p];
      int j = pairs.rows()[q];
      bin.model += weight * ((model.get(i, i) + model.get(j, j)) / 2 - model.get(i, j));
      bin.modelWeight += weight;
    }
  }

  /** The sector of a pair's direction; -1 for a pair at one place, which belongs to all. */
  private int sector(int p, int q) {
    double[] x = pairs.axes()[0];
    double[] y = pairs.axes()[1];
    double east = x[q] - x[p];
    double north = y[q] - y[p];
    if (lonLat) {
      // The chord lies in the plane that touches the globe above its midpoint m. Both parts come
      // out times m's distance from the axis.
      double[] z = pairs.axes()[2];
      double mx = x[p] + x[q];
      double my = y[p] + y[q];
      double mz = z[p] + z[q];
      east = mx * north - my * east;
      north = (z[q] - z[p]) * Math.sqrt(mx * mx + my * my + mz * mz);
    }
    if (east == 0 && north == 0) {
      return -1;
    }
    double sectors = StrictMath.atan2(north, east) / Math.PI * sums.length;
    return Math.floorMod(Math.round(sectors + EDGE), sums.length);
  }
}
