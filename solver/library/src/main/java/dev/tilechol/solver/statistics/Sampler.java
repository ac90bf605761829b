package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Draws;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.api.Simulation;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Transform;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Factor;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Draws from a process, as L g for standard normal g.
 *
 * <p>Given data z, it draws y at the observed points and the sites together, and adds to y at the
 * sites the kriging of z - y. That has the kriging mean, and the covariance of the kriging error.
 */
public final class Sampler {
  /** The white noise that a field with no factor is tried with, as shares of its variance. */
  private static final double[] WHITE_NOISE = {
    0, 1e-15, 1e-14, 1e-13, 1e-12, 1e-11, 1e-10, 1e-9, 1e-8
  };

  private static final double MOST_WHITE_NOISE = WHITE_NOISE[WHITE_NOISE.length - 1];
  private static final double PROBE_TOLERANCE = 1e-12;

  /** Below this, compression drops nothing but rounding errors. */
  private static final double TIGHTEST_TOLERANCE = 1e-14;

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

  /** The factor of a field, with the variance that was added to get one. */
  private record FieldFactor(Factor factor, double addedVariance) {}

  /** A sampler for one request. */
  public Sampler(Engine engine, Covariance covariance, Draws request) {
    this.engine = engine;
    this.covariance = covariance;
    this.request = request;
  }

  /** Draws with mean zero. */
  public Simulation unconditional(Sites sites) {
    return draw(JointPoints.of(covariance, request, null, sites), 0).simulation();
  }

  /** Draws given the posterior's observations. */
  public Simulation conditional(Posterior posterior, Sites sites) {
    Sites data = posterior.trend().sample().sites();
    int n = data.size();

    // Sites that do not suit the trend are refused here, before the long work.
    var _ = posterior.trend().columns(sites);
    Drawn joint = draw(JointPoints.of(covariance, request, data, sites), n);
    double[][] y = joint.draws();
    double[][] misfits = new double[y.length][];
    for (int k = 0; k < y.length; k++) {
      misfits[k] = posterior.trend().response();
      Vectors.addScaled(-1, Arrays.copyOf(y[k], n), misfits[k]);
      y[k] = Arrays.copyOfRange(y[k], n, y[k].length);
    }
    double[][] corrections = posterior.krige(sites, misfits);
    Transform transform = posterior.trend().sample().transform();
    for (int k = 0; k < y.length; k++) {
      Vectors.addScaled(1, corrections[k], y[k]);
      y[k] = Arrays.stream(y[k]).map(transform::invert).toArray();
    }
    return joint.simulation();
  }

  /** Draws at points of which the first {@code observed} are data. */
  private Drawn draw(JointPoints joint, int observed) {
    WorkingMemory.forDraws(joint.size(), request.count()).require();
    int[] kept = joint.kept();
    FieldFactor field = factor(joint.points(), joint.noise(), k -> kept[k] >= observed);
    try (Factor factor = field.factor()) {
      double[][] draws = factor.multiplyL(normals(joint.size(), kept));
      Arrays.setAll(draws, k -> Vectors.pick(draws[k], joint.rowOfPoint()));
      return new Drawn(draws, factor, field.addedVariance());
    }
  }

  /** Factors the points' matrix, with the least white noise at the sites that lets it through. */
  private FieldFactor factor(Points points, double[] noise, IntPredicate isSite) {
    Covariance field = covariance.field();
    double[] variances = new Embedding(field, points).fieldVariances(points);
    IntPredicate quiet = isSite.and(k -> noise[k] < MOST_WHITE_NOISE * variances[k]);
    SymmetricMatrix plain = field.over(points, noise);
    if (IntStream.range(0, noise.length).noneMatch(quiet) || isRegular(plain)) {
      return new FieldFactor(engine.factor(plain), 0);
    }
    for (int step = 0; ; step++) {
      double share = WHITE_NOISE[step];
      SymmetricMatrix matrix =
          field.over(
              points,
              Vectors.of(k -> noise[k] + (quiet.test(k) ? share * variances[k] : 0), noise.length));
      // What compression drops would scatter the draws just as the white noise does.
      double tolerance =
          engine.settings().tolerance().orElse(Math.max(TIGHTEST_TOLERANCE, share / 100));
      if (share == MOST_WHITE_NOISE || passes(matrix, tolerance, _ -> true)) {
        Factor factor = engine.factorForDraws(matrix, tolerance);
        if (share > 0) {
          engine.warn(
              "the field is too smooth to factor at these sites, so each draw also has white noise of "
                  + Figures.brief(share)
                  + " times the field's variance");
        }
        return new FieldFactor(factor, share * field.variance());
      }
    }
  }

  /**
   * Whether a matrix with no nugget is far from singular. Asks only where the kernel leaves doubt.
   */
  private boolean isRegular(SymmetricMatrix matrix) {
    boolean rough =
        covariance.isOneKernel()
            && switch (covariance.kernel()) {
              case EXPONENTIAL, SPHERICAL -> true;
              case MATERN -> covariance.smoothness() <= 0.5;
              case GAUSSIAN, WENDLAND, CUSTOM -> false;
            };
    double tolerance = engine.settings().tolerance().orElse(PROBE_TOLERANCE);
    return rough || passes(matrix, tolerance, factor -> !factor.isNearlySingular());
  }

  /** Whether a trial gives a factor, and that meets the condition. */
  private boolean passes(SymmetricMatrix matrix, double tolerance, Predicate<Factor> condition) {
    try (Factor factor = engine.trial(matrix, tolerance)) {
      return condition.test(factor);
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
}
