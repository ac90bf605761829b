package dev.tilechol.solver.engine;

import dev.tilechol.instrumentation.recording.JvmMeter;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.flat.Compression;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.solve.DistributedTiles;
import dev.tilechol.solver.solve.SampledResidual;
import dev.tilechol.solver.storage.Checkpoint;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Factors one matrix, at tighter and tighter tolerances until the factor can be trusted. */
final class Factoring {
  private final Engine engine;
  private final Settings settings;
  private final Problem problem;
  private final TileLayout layout;
  private final Memory memory;
  private final @Nullable Checkpoint checkpoint;
  private double tolerance;
  private boolean warned;

  Factoring(
      Engine engine,
      Problem problem,
      TileLayout layout,
      double tolerance,
      @Nullable Checkpoint checkpoint) {
    this.engine = engine;
    this.settings = engine.settings();
    this.problem = problem;
    this.layout = layout;
    this.memory = new Memory(engine.ranks(), problem.tiled());
    this.checkpoint = checkpoint;
    this.tolerance = tolerance;
  }

  /** One attempt, of which nothing is measured. */
  Factor trial() {
    memory.require(tolerance);
    var tiles = emptyTiles();
    if (attempt(tiles, null) instanceof Attempt.BrokeDown breakdown) {
      throw diagnose(breakdown);
    }
    var origin = new Origin.Trial(problem, tolerance);
    return new Factor(engine, tiles, problem.order(), TileTotals.of(tiles), origin);
  }

  Factor run() {
    memory.require(tolerance);
    while (true) {
      Optional<Factor> factor = tryOnce();
      if (factor.isPresent()) {
        return factor.get();
      }
    }
  }

  /** Empty if the tolerance had to be tightened. */
  private Optional<Factor> tryOnce() {
    var tiles = emptyTiles();
    var recording =
        new RecorderOptions(
            settings.trace(),
            engine.ranks().coresPerRank(),
            JvmMeter.THIS_PROCESS,
            settings.progress());
    return switch (attempt(tiles, recording)) {
      case Attempt.Finished finished -> judge(tiles, finished);
      case Attempt.BrokeDown breakdown -> {
        NotPositiveDefiniteException failure = diagnose(breakdown);
        if (!tightenTo(failure.suggestedTolerance(), "the factorization broke down")) {
          throw failure;
        }
        yield Optional.empty();
      }
    };
  }

  private DistributedTiles emptyTiles() {
    return DistributedTiles.empty(engine.ranks(), layout);
  }

  private Attempt.Outcome attempt(DistributedTiles tiles, @Nullable RecorderOptions recording) {
    var compression = new Compression(tolerance, settings.seed());
    try {
      return new Attempt(problem.tiled(), compression, tiles, recording, checkpoint, memory::watch)
          .run();
    } catch (OutOfMemoryError e) {
      throw memory.outgrown();
    }
  }

  private NotPositiveDefiniteException diagnose(Attempt.BrokeDown breakdown) {
    var definiteness = new Definiteness(problem, tolerance);
    int position = breakdown.position();
    OptionalDouble next = Tolerances.afterBreakdown(tolerance);
    return definiteness
        .plainCause(position)
        .orElseGet(
            () ->
                breakdown.exact() || next.isEmpty()
                    ? definiteness.beyondCompression(position)
                    : definiteness.atTolerance(position, next.getAsDouble()));
  }

  private Optional<Factor> judge(DistributedTiles tiles, Attempt.Finished finished) {
    TileTotals census = TileTotals.of(tiles);
    var errors = new ErrorModel(tiles, tolerance, census.logDeterminant(), settings.seed());
    LikelihoodError error = errors.determinant();
    String doubt = mayBeOff("the log-determinant", 2 * error.total());
    if (tightenTo(Tolerances.afterError(tolerance, error), doubt)) {
      return Optional.empty();
    }
    if (errors.singularPosition().isPresent()) {
      var definiteness = new Definiteness(problem, tolerance);
      int position = errors.singularPosition().getAsInt();
      throw definiteness.plainCause(position).orElseGet(() -> definiteness.singular(position));
    }
    warnOf(error, doubt);
    if (finished.resumedColumns() > 0) {
      engine.warn(
          "resumed from the checkpoint, which held "
              + finished.resumedColumns()
              + " of "
              + layout.tileCount()
              + " tile columns; the timings cover only the rest.");
    }
    var accuracy = new Accuracy(tolerance, residual(tiles), 2 * error.total());
    RunReport report = RunReport.gather(tiles, finished.totals(), settings, tolerance);
    var origin = new Origin.Measured(problem, accuracy, errors, report, this);
    return Optional.of(new Factor(engine, tiles, problem.order(), census, origin));
  }

  /** Sets the true rows against the compression's own account, which they must not outgrow. */
  private double residual(DistributedTiles tiles) {
    var residual = SampledResidual.measure(tiles, problem.tiled(), settings.seed());
    double rounding = 100 * ErrorModel.UNIT_ROUNDOFF * layout.tiling().n();
    double allowed = 2 * tolerance * Math.sqrt(layout.tileCount()) + rounding;
    if (!(residual.typicalRow() <= allowed)) {
      engine.warn(
          "the rows of the factor's product miss the matrix by about "
              + Figures.brief(residual.typicalRow())
              + ", far more than the tolerance allows, so the error estimates do not hold. "
              + "Is the matrix symmetric, and the same each time that it is read?");
    }
    return residual.relative();
  }

  /** Whether a likelihood's error calls for {@link #run} again; if it cannot, warns instead. */
  boolean tightenFor(LikelihoodError error) {
    String doubt = mayBeOff("the log-likelihood", error.total());
    if (tightenTo(Tolerances.afterError(tolerance, error), doubt)) {
      warned = false;
      return true;
    }
    warnOf(error, doubt);
    return false;
  }

  private boolean tightenTo(OptionalDouble next, String why) {
    if (settings.tolerance().isPresent() || next.isEmpty()) {
      return false;
    }
    String tighter = Figures.brief(next.getAsDouble());
    if (!memory.fits(next.getAsDouble())) {
      engine.warn("there is not enough memory to factor again at a tolerance of " + tighter + ".");
      return false;
    }
    engine.warn(atThisTolerance(why) + "; factoring again at " + tighter + ".");
    tolerance = next.getAsDouble();
    return true;
  }

  private void warnOf(LikelihoodError error, String doubt) {
    OptionalDouble next = Tolerances.afterError(tolerance, error);
    if (warned || (next.isEmpty() && error.rounding() <= Tolerances.ACCEPTED_ERROR)) {
      return;
    }
    warned = true;
    engine.warn(
        next.isPresent()
            ? atThisTolerance(doubt)
                + ". Try a tolerance of "
                + Figures.brief(next.getAsDouble())
                + "."
            : "the matrix is so close to singular that, from rounding errors, "
                + doubt
                + ". For a covariance, a larger nugget would help.");
  }

  private String atThisTolerance(String what) {
    return "at a tolerance of " + Figures.brief(tolerance) + ", " + what;
  }

  private static String mayBeOff(String what, double error) {
    return what + " may be off by up to " + Figures.number(error, 2);
  }
}
