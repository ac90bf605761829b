package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Draws;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.api.Simulation;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Factor;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Draws from a process, as L g for standard normal g.
 *
 * <p>Given data z, it draws y at the observed points and the sites together, and adds to y at the
 * sites the kriging of z - y. That has the kriging mean, and the covariance of the kriging error.
 */
public final class Sampler {
  /** The share of the variance that a field gets as white noise when it has no factor without. */
  private static final double WHITE_NOISE = 1e-8;

  private static final double PROBE_TOLERANCE = 1e-12;

  private final Engine engine;
  private final Covariance covariance;
  private final Draws request;

  /** The draws, by site, with the closed factor that made them and any variance that was added. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Drawn(double[][] draws, Cholesky factor, double addedVariance) {
    Simulation simulation() {
      return new Simulation(draws, factor, addedVariance);
    }
  }

  /** A sampler for one request. */
  public Sampler(Engine engine, Covariance covariance, Draws request) {
    this.engine = engine;
    this.covariance = covariance;
    this.request = request;
  }

  /** Draws with mean zero. */
  public Simulation unconditional(Sites sites) {
    return draw(sites.points(), noise(sites, !request.fieldOnly()), 0).simulation();
  }

  /** Draws given the posterior's observations. */
  public Simulation conditional(Posterior posterior, Sites sites) {
    Sites data = posterior.trend().sample().sites();
    int n = data.size();
    Points all = join(data.points(), sites.points());
    // Sites that do not suit the trend are refused here, before the long work.
    var _ = posterior.trend().columns(sites);
    Drawn joint = draw(all, join(noise(data, true), noise(sites, !request.fieldOnly())), n);
    double[][] y = joint.draws();
    double[][] misfits = new double[y.length][];
    for (int k = 0; k < y.length; k++) {
      misfits[k] = posterior.trend().response();
      Vectors.addScaled(-1, Arrays.copyOf(y[k], n), misfits[k]);
      y[k] = Arrays.copyOfRange(y[k], n, all.size());
    }
    double[][] corrections = posterior.krige(sites, misfits);
    for (int k = 0; k < y.length; k++) {
      Vectors.addScaled(1, corrections[k], y[k]);
    }
    return joint.simulation();
  }

  /** Draws at points with the given white noise, of which the first {@code observed} are data. */
  private Drawn draw(Points points, double[] noise, int observed) {
    WorkingMemory.forDraws(points.size(), request.count()).require();
    // Points at one place that have no noise must get one value.
    int[] twins =
        RepeatedPlaces.firstRows(
            new Embedding(covariance, points).axes(points), i -> noise[i] == 0);
    int[] kept = IntStream.range(0, twins.length).filter(i -> twins[i] == i).toArray();
    Points distinct = points.select(kept);
    double[] diagonal = Vectors.pick(noise, kept);
    double floor = WHITE_NOISE * covariance.variance();
    int[] quiet =
        IntStream.range(0, kept.length)
            .filter(k -> kept[k] >= observed && diagonal[k] < floor)
            .toArray();
    Covariance field = covariance.withNugget(0);
    double added = quiet.length == 0 || hasFactor(field.over(distinct, diagonal)) ? 0 : floor;
    for (int k : quiet) {
      diagonal[k] += added;
    }
    if (added > 0) {
      engine.warn(
          "the field is too smooth to factor at these sites, so each draw also has white noise of "
              + WHITE_NOISE
              + " times the field's variance");
    }
    try (Factor factor = engine.factor(field.over(distinct, diagonal))) {
      double[][] draws = factor.multiplyL(normals(points.size(), kept));
      Arrays.setAll(twins, i -> Arrays.binarySearch(kept, twins[i]));
      Arrays.setAll(draws, k -> Vectors.pick(draws[k], twins));
      return new Drawn(draws, factor, added);
    }
  }

  /** Whether a matrix with no nugget can be factored. Asks only where the kernel leaves doubt. */
  private boolean hasFactor(SymmetricMatrix matrix) {
    boolean rough =
        switch (covariance.kernel()) {
          case EXPONENTIAL -> true;
          case MATERN -> covariance.smoothness() <= 0.5;
          case GAUSSIAN, WENDLAND, CUSTOM -> false;
        };
    if (rough) {
      return true;
    }
    double tolerance = engine.settings().tolerance().orElse(PROBE_TOLERANCE);
    try (Factor factor = engine.trial(matrix, tolerance)) {
      return !factor.isNearlySingular();
    } catch (NotPositiveDefiniteException _) {
      return false;
    }
  }

  /** Each draw has its own stream, and each input row its own place in that stream. */
  private double[][] normals(int rows, int[] kept) {
    SplittableRandom streams = new SplittableRandom(request.seed());
    double[][] normals = new double[request.count()][];
    double[] all = new double[rows];
    for (int k = 0; k < normals.length; k++) {
      SplittableRandom stream = streams.split();
      Arrays.setAll(all, _ -> stream.nextGaussian());
      normals[k] = Vectors.pick(all, kept);
    }
    return normals;
  }

  private double[] noise(Sites sites, boolean wanted) {
    return Arrays.stream(ObservedSample.noiseAt(sites))
        .map(own -> wanted ? own + covariance.nugget() : 0)
        .toArray();
  }

  /** The points of a and then those of b. */
  public static Points join(Points a, Points b) {
    Embedding.requireSameKind(a, b);
    double[][] axes = new double[a.dimensions()][];
    Arrays.setAll(axes, axis -> join(a.coordinates(axis), b.coordinates(axis)));
    Points places = a.isLonLat() ? Points.lonLat(axes[0], axes[1]) : Points.euclidean(axes);
    return a.hasTime() ? places.withTime(join(a.times(), b.times())) : places;
  }

  private static double[] join(double[] a, double[] b) {
    return DoubleStream.concat(Arrays.stream(a), Arrays.stream(b)).toArray();
  }
}
