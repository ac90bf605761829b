package dev.tilechol.solver.engine;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.instrumentation.api.Analysis;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Refinement;
import dev.tilechol.solver.api.RunStatistics;
import dev.tilechol.solver.api.TileStatistics;
import dev.tilechol.solver.engine.Origin.Loaded;
import dev.tilechol.solver.engine.Origin.Measured;
import dev.tilechol.solver.flat.Compression;
import dev.tilechol.solver.solve.ConjugateGradients;
import dev.tilechol.solver.solve.DistributedTiles;
import dev.tilechol.solver.solve.RowOrder;
import dev.tilechol.solver.solve.RowOrder.Scaling;
import dev.tilechol.solver.solve.Sweep;
import dev.tilechol.solver.storage.SavedFactor;
import dev.tilechol.tlr.dense.Matrix;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/** A factor, with the operations that only this module's statistics may use. */
public final class Factor implements Cholesky {
  private final Engine engine;
  private final RowOrder order;
  private final Origin origin;
  private final double logDeterminant;
  private final TileStatistics statistics;
  private volatile @Nullable DistributedTiles tiles;

  Factor(Engine engine, DistributedTiles tiles, RowOrder order, TileTotals census, Origin origin) {
    this.engine = engine;
    this.tiles = tiles;
    this.order = order;
    this.origin = origin;
    this.logDeterminant = census.logDeterminant() + order.logDeterminant();
    this.statistics = census.statistics();
  }

  @Override
  public int size() {
    return order.size();
  }

  @Override
  public double logDeterminant() {
    return logDeterminant;
  }

  @Override
  public double[][] solve(double[][] columns) {
    return on(columns, l -> order.through(columns, Scaling.DIVIDE, l::solve, Scaling.DIVIDE));
  }

  @Override
  public DMatrixRMaj solve(DMatrixRMaj b) {
    return Ejml.matrix(size(), solve(Ejml.columns(b)));
  }

  @Override
  public double[][] multiplyL(double[][] columns) {
    return sweep(columns, Scaling.NONE, Sweep.MULTIPLY, Scaling.MULTIPLY);
  }

  @Override
  public double[][] solveL(double[][] columns) {
    return sweep(columns, Scaling.DIVIDE, Sweep.FORWARD, Scaling.NONE);
  }

  @Override
  public double[][] solveLTransposed(double[][] columns) {
    return sweep(columns, Scaling.NONE, Sweep.BACKWARD, Scaling.DIVIDE);
  }

  private double[][] sweep(double[][] columns, Scaling before, Sweep sweep, Scaling after) {
    return on(columns, l -> order.through(columns, before, x -> l.apply(sweep, x), after));
  }

  @Override
  public Refinement solveRefined(double[][] columns) {
    Problem problem = problem();
    return on(
        columns,
        l -> {
          var iteration = new ConjugateGradients(l, problem.inOrder(order));
          double[][] x = order.through(columns, Scaling.DIVIDE, iteration::solve, Scaling.DIVIDE);
          if (!iteration.converged()) {
            engine.warn(
                "refinement stopped short, at a relative residual of "
                    + Figures.brief(iteration.residual())
                    + ". Factor at a tighter tolerance; the matrix may not be positive definite.");
          }
          return new Refined(x, iteration.steps(), iteration.residual(), iteration.converged());
        });
  }

  /** The error of the log-likelihood, given {@code solveL(z - mean)}. Not for a trial. */
  public LikelihoodError likelihoodError(double[] whitenedResidual) {
    double[][] columns = {whitenedResidual};
    return on(
        columns, l -> measured().errors().likelihood(l, order.toPositions(columns, Scaling.NONE)));
  }

  /** Whether a trial got through so narrowly that factoring in earnest might refuse its matrix. */
  public boolean isNearlySingular() {
    return engine.exclusively(() -> ErrorModel.isNearlySingular(open(), engine.settings().seed()));
  }

  /** Closes this factor and gives a tighter one, if the error calls for it; else may warn. */
  public Optional<Factor> tighten(LikelihoodError error) {
    Factoring factoring = measured().factoring();
    return engine.exclusively(
        () -> {
          if (!factoring.tightenFor(error)) {
            return Optional.empty();
          }
          close();
          return Optional.of(engine.adopt(factoring.run()));
        });
  }

  /** Projects sites, in the space of the matrix's points, on columns that {@link #solveL} gave. */
  public Projection project(double[][] siteAxes, double[][] whitenedColumns) {
    return atSites(
        siteAxes,
        whitenedColumns,
        (l, whitened) -> Projection.of(l, points(), compression(), siteAxes, whitened));
  }

  /** The {@link Projection#products} alone, which take far less work. */
  public double[][] products(double[][] siteAxes, double[][] whitenedColumns) {
    return atSites(
        siteAxes,
        whitenedColumns,
        // (L⁻¹ c)ᵀ w = cᵀ (L⁻ᵀ w).
        (l, whitened) ->
            SiteSums.of(
                l.ranks(), points(), compression(), siteAxes, l.apply(Sweep.BACKWARD, whitened)));
  }

  private <R> R atSites(
      double[][] siteAxes, double[][] columns, BiFunction<DistributedTiles, Matrix, R> operation) {
    return on(
        columns,
        l -> {
          engine.ranks().requireSame("sites", () -> new Fingerprint().addColumns(siteAxes).value());
          return operation.apply(l, order.toPositions(columns, Scaling.NONE));
        });
  }

  private PointMatrix points() {
    if (problem().inOrder(order) instanceof PointMatrix points) {
      return points;
    }
    throw new IllegalStateException("only a covariance over points extends to other sites");
  }

  private Compression compression() {
    return new Compression(origin.tolerance(), engine.settings().seed());
  }

  @Override
  public Accuracy accuracy() {
    return origin instanceof Loaded loaded ? loaded.accuracy() : measured().accuracy();
  }

  @Override
  public TileStatistics tiles() {
    return statistics;
  }

  @Override
  public Optional<RunStatistics> run() {
    return report().map(RunReport::statistics);
  }

  @Override
  public Optional<Analysis> analysis() {
    return report().map(RunReport::analysis);
  }

  private Optional<RunReport> report() {
    return origin instanceof Measured measured ? Optional.of(measured.report()) : Optional.empty();
  }

  @Override
  public void save(Path file) {
    var _ =
        engine.exclusively(
            () -> {
              long fingerprint =
                  origin instanceof Loaded loaded ? loaded.fingerprint() : problem().fingerprint();
              new SavedFactor(open(), order, accuracy(), fingerprint).save(file);
              return file;
            });
  }

  @Override
  public void close() {
    tiles = null;
    engine.forget(this);
  }

  private <R> R on(double[][] columns, Function<DistributedTiles, R> operation) {
    return engine.exclusively(
        () -> {
          DistributedTiles l = open();
          // Processes that pass this hold the same vectors, so they also refuse them together.
          engine.ranks().requireSame("data", () -> new Fingerprint().addColumns(columns).value());
          for (double[] column : columns) {
            check(column);
          }
          return operation.apply(l);
        });
  }

  private void check(double[] column) {
    if (column.length != size()) {
      throw BadInputException.of(
          "a vector has " + column.length + " entries, but the matrix has " + size() + " rows");
    }
    for (int i = 0; i < column.length; i++) {
      if (!Double.isFinite(column[i])) {
        throw BadInputException.of("a vector holds " + column[i] + " at index " + i);
      }
    }
  }

  private DistributedTiles open() {
    DistributedTiles held = tiles;
    if (held == null) {
      throw new IllegalStateException("the factor is closed");
    }
    return held;
  }

  private Measured measured() {
    if (origin instanceof Measured measured) {
      return measured;
    }
    throw new IllegalStateException("this factor's errors were not measured in this run");
  }

  private Problem problem() {
    Problem problem = origin.problem();
    if (problem == null) {
      throw new IllegalStateException("the factor was loaded without its matrix");
    }
    return problem;
  }

  @SuppressWarnings("ArrayRecordComponent") // The array is the caller's to keep and to change.
  private record Refined(double[][] columns, int iterations, double residual, boolean converged)
      implements Refinement {}
}
