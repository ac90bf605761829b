package dev.tilechol.solver.nested;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.factorization.Factorization;
import dev.tilechol.solver.factorization.FactorizationMethod;
import dev.tilechol.solver.factorization.Fingerprint;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.ranks.Ranks;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The nested factorization, prepared for one covariance over points. Its tolerance is the
 * threshold.
 */
public final class NestedMethod implements FactorizationMethod {
  /** How much tighter to go after a breakdown. */
  private static final double AFTER_BREAKDOWN = 30;

  /** The fewest points at which it beats the flat factorization, in a plane. */
  private static final int LEAST_SIZE = 8000;

  private static final int ROUGH_SOLID_SIZE = 14_000;
  private static final int SMOOTH_SOLID_SIZE = 120_000;

  /** A leaf has about 3 near tiles on a line, 9 in a plane, and 27 in a solid. */
  private static final double MOST_LINEAR_NEIGHBOURS = 4.5;

  private static final double MOST_PLANAR_NEIGHBOURS = 14;

  /** A formula whose far samples are larger than this gains later, in proportion. */
  private static final double CHEAP_SAMPLE = 600;

  private final SolverContext context;
  private final NestedPlan plan;
  private final double variance;
  private final double startingThreshold;
  private final NestedCost cost;
  private NestedCheckpoint.@Nullable Attempts checkpoint;

  private NestedMethod(SolverContext context, NestedPlan plan, double variance, double threshold) {
    this.context = context;
    this.plan = plan;
    this.variance = variance;
    startingThreshold = threshold;
    cost = new NestedCost(context.ranks(), plan);
  }

  /**
   * Orders the points; collective. Empty if they have too many dimensions for tiles to lie apart.
   */
  public static Optional<NestedMethod> of(SolverContext context, PointCovariance points) {
    return of(context, points, NestedPlan.leafSize(points));
  }

  /** As {@link #of}, but empty too if the flat factorization should be the faster. */
  public static Optional<NestedMethod> ifFaster(SolverContext context, PointCovariance points) {
    return points.size() < LEAST_SIZE || points.correlation().hasEdge()
        ? Optional.empty()
        : of(context, points).filter(method -> points.size() >= method.breakEvenSize());
  }

  /** Tight thresholds and a third dimension make for large skeletons, and so for a late gain. */
  private double breakEvenSize() {
    if (!plan.covariance().termTrees().isEmpty()) {
      // The flat factorization cannot sample such terms. Here their far samples set the cost.
      TreeLevel leaves = plan.level(0);
      int t = leaves.tiles() / 3;
      var sample =
          new FarSample(plan.covariance(), leaves.node(t), leaves.linked(t), 0.35, 1, 1e-10);
      return LEAST_SIZE * Math.max(1, sample.size() / CHEAP_SAMPLE);
    }
    double neighbours = plan.level(0).meanNear();
    if (neighbours > MOST_PLANAR_NEIGHBOURS) {
      return plan.covariance().correlation().smoothness() <= 0.5
          ? ROUGH_SOLID_SIZE
          : SMOOTH_SOLID_SIZE;
    }
    double tightness = neighbours > MOST_LINEAR_NEIGHBOURS ? 3e-5 / startingThreshold : 1;
    return LEAST_SIZE * Math.max(1, StrictMath.pow(tightness, 0.25));
  }

  static Optional<NestedMethod> of(SolverContext context, PointCovariance points, int leafSize) {
    return NestedPlan.of(context.ranks(), points, leafSize)
        .map(
            plan ->
                new NestedMethod(
                    context,
                    plan,
                    points.variance(),
                    plan.errors().startingThreshold(context.settings().goal())));
  }

  /** Reads a saved factor, and refuses that of another matrix than the given one; collective. */
  public static Factorization load(SolverContext context, Path file, @Nullable InputMatrix input) {
    Ranks ranks = context.ranks();
    NestedFile saved = ranks.alone(() -> NestedFile.load(ranks, file));
    TreeCovariance covariance = saved.factors().getFirst().plan().covariance();
    ranks.requireSame(
        "factors",
        () ->
            new Fingerprint()
                .addColumns(new double[][] {covariance.tree().axis(0), covariance.noise()})
                .addDouble(saved.accuracy().distortion())
                .value());
    if (input != null
        && input
            .geometry()
            .filter(points -> points.variance() == saved.variance() && covariance.isOf(points))
            .isEmpty()) {
      throw BadInputException.inFile(file.toString(), "this is the factor of another matrix");
    }
    return new NestedFactorization(
        context,
        saved.factors(),
        saved.variance(),
        saved.accuracy().tolerance(),
        1,
        saved.accuracy());
  }

  /** The same method, from the threshold that a larger matrix of its kind has proved. */
  public NestedMethod startingAt(double threshold) {
    return new NestedMethod(context, plan, variance, threshold);
  }

  /** The same method, which saves its work and goes on from what an earlier run has saved. */
  public NestedMethod keeping(NestedCheckpoint saved) {
    NestedCheckpoint.Attempts attempts = saved.open(plan, startingThreshold);
    NestedMethod method = startingAt(attempts.start().firstThreshold());
    method.checkpoint = attempts;
    return method;
  }

  @Override
  public String name() {
    return "nested";
  }

  @Override
  public double startingTolerance() {
    return checkpoint == null ? startingThreshold : checkpoint.start().threshold();
  }

  @Override
  public Estimate estimate() {
    return cost.estimate(context, startingThreshold);
  }

  @Override
  public Optional<LimitException> refusal(double threshold) {
    return cost.refusal(threshold);
  }

  @Override
  public Outcome attempt(double threshold, boolean recorded) {
    // If a tighter threshold is called for, the far sample may have been too coarse as well.
    double fineness = Math.pow(startingThreshold / threshold, 0.15);
    var run = new NestedRun(context, plan, checkpoint);
    OptionalInt stop = run.run(threshold, fineness, recorded, bytes -> cost.watch(bytes));
    if (stop.isEmpty()) {
      return new Factored(
          new NestedFactorization(context, run.factors(), variance, threshold, fineness, null),
          recorded ? run.report(threshold) : null);
    }
    return stop.getAsInt() == NestedRun.TOO_COSTLY
        ? new GaveUp("its skeletons grow too large")
        : new BrokeDown(plan.tree().inputRows()[stop.getAsInt()], false);
  }

  @Override
  public OptionalDouble afterBreakdown(double threshold) {
    return NestedErrors.tighter(threshold, AFTER_BREAKDOWN);
  }

  /**
   * The error is about proportional to the threshold, or less; the margin spares a third attempt.
   */
  @Override
  public OptionalDouble afterError(double threshold, double wantedShare) {
    return NestedErrors.tighter(threshold, 3 / wantedShare);
  }
}
