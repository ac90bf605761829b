package dev.tilechol.solver.engine;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.instrumentation.api.Analysis;
import dev.tilechol.instrumentation.stages.StageKind;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Refinement;
import dev.tilechol.solver.api.RunStatistics;
import dev.tilechol.solver.api.TileStatistics;
import dev.tilechol.solver.factorization.ConjugateGradients;
import dev.tilechol.solver.factorization.Factorization;
import dev.tilechol.solver.factorization.Fingerprint;
import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.factorization.Projection;
import dev.tilechol.solver.factorization.RowOrder;
import dev.tilechol.solver.factorization.RowOrder.Scaling;
import dev.tilechol.solver.factorization.RunReport;
import dev.tilechol.solver.report.Bottlenecks;
import dev.tilechol.solver.report.Headroom;
import dev.tilechol.tlr.dense.Matrix;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Factorization} in the user's rows and units, which checks its arguments and takes turns
 * with the solver's other calls. It adds the operations that only this module's statistics may use.
 */
public final class Factor implements Cholesky {
  private final Engine engine;
  private final FactorizationKind kind;
  private final RowOrder order;
  private final double logDeterminant;
  private final TileStatistics tiles;

  /** Null for a factor that was loaded without its matrix. */
  private final @Nullable Definiteness definiteness;

  private volatile @Nullable Factorization factorization;
  private volatile @Nullable Accuracy accuracy;
  private volatile @Nullable RunReport report;

  Factor(Engine engine, Factorization factorization, @Nullable Definiteness definiteness) {
    this.engine = engine;
    this.factorization = factorization;
    this.definiteness = definiteness;
    kind = factorization.kind();
    order = factorization.order();
    logDeterminant = factorization.logDeterminant() + order.logDeterminant();
    tiles = factorization.tiles();
  }

  /** Takes the figures that a trial goes without, and that outlast {@link #close}. */
  Factor measured(@Nullable RunReport run) {
    accuracy = open().accuracy();
    report = run;
    return this;
  }

  /** Adds what to try to the analysis of a recorded run; collective. */
  void advise(Headroom headroom) {
    RunReport run = Objects.requireNonNull(report);
    report = new RunReport(run.statistics(), Bottlenecks.withRemedy(run.analysis(), headroom));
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
    return EjmlConversion.matrix(size(), solve(EjmlConversion.columns(b)));
  }

  @Override
  public double[][] multiplyL(double[][] columns) {
    return on(columns, l -> order.through(columns, Scaling.NONE, l::multiplyL, Scaling.MULTIPLY));
  }

  @Override
  public double[][] solveL(double[][] columns) {
    return on(columns, l -> order.through(columns, Scaling.DIVIDE, l::solveL, Scaling.NONE));
  }

  @Override
  public double[][] solveLTransposed(double[][] columns) {
    return on(
        columns, l -> order.through(columns, Scaling.NONE, l::solveLTransposed, Scaling.DIVIDE));
  }

  @Override
  public Refinement solveRefined(double[][] columns) {
    return on(
        columns,
        l -> {
          var iteration = new ConjugateGradients(l);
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

  /** The error of the log-likelihood, given {@code solveL(z - mean)}. */
  public LikelihoodError likelihoodError(double[] whitenedResidual) {
    double[][] columns = {whitenedResidual};
    return on(
        StageKind.CHECKING,
        columns,
        l -> l.likelihoodError(order.toPositions(columns, Scaling.NONE)));
  }

  /** The log-determinant's part in the error of a log-likelihood. */
  LikelihoodError halfDeterminantError() {
    return open().determinantError();
  }

  /** What must be added to the squared norm of {@code solveL(z - mean)} for the quadratic form. */
  public double quadraticCorrection(double[] whitenedResidual) {
    double[][] columns = {whitenedResidual};
    return on(
        StageKind.CHECKING,
        columns,
        l -> l.quadraticCorrection(order.toPositions(columns, Scaling.NONE)));
  }

  /** The matrix times each column, about as accurately as this factor stands for the matrix. */
  public double[][] multiplyRoughly(double[][] columns) {
    return on(
        columns,
        l -> order.through(columns, Scaling.MULTIPLY, l::multiplyRoughly, Scaling.MULTIPLY));
  }

  /** Whether a trial got through so narrowly that factoring in earnest might refuse its matrix. */
  public boolean isNearlySingular() {
    return engine.exclusively(
        StageKind.CHECKING,
        () ->
            Objects.requireNonNull(definiteness)
                .isNearlySingular(open(), engine.settings().seed()));
  }

  /** Projects sites, in the space of the matrix's points, on columns that {@link #solveL} gave. */
  public Projection project(double[][] siteAxes, double[][] whitenedColumns) {
    return atSites(siteAxes, whitenedColumns, (l, whitened) -> l.project(siteAxes, whitened));
  }

  /** The {@link Projection#products} alone, which take far less work. */
  public double[][] products(double[][] siteAxes, double[][] whitenedColumns) {
    return atSites(siteAxes, whitenedColumns, (l, whitened) -> l.products(siteAxes, whitened));
  }

  /** The diagonal blocks of A⁻¹ for small groups of rows that are each at one place, row by row. */
  public double[][] inverseBlocks(int[][] groups) {
    int[] positionOf = new int[size()];
    IntStream.range(0, size()).forEach(p -> positionOf[order.inputRow(p)] = p);
    int[][] positions = new int[groups.length][];
    Arrays.setAll(positions, g -> Arrays.stream(groups[g]).map(row -> positionOf[row]).toArray());
    double[][] blocks =
        engine.exclusively(StageKind.KRIGING, () -> open().inverseBlocks(positions));
    for (int g = 0; g < blocks.length; g++) {
      int[] group = positions[g];
      for (int i = 0; i < blocks[g].length; i++) {
        blocks[g][i] /= order.scale(group[i / group.length]) * order.scale(group[i % group.length]);
      }
    }
    return blocks;
  }

  private <R> R atSites(
      double[][] siteAxes, double[][] columns, BiFunction<Factorization, Matrix, R> operation) {
    return on(
        StageKind.KRIGING,
        columns,
        l -> {
          requireSame("sites", siteAxes);
          return operation.apply(l, order.toPositions(columns, Scaling.NONE));
        });
  }

  @Override
  public Accuracy accuracy() {
    return Objects.requireNonNull(accuracy, "a trial is not measured");
  }

  @Override
  public FactorizationKind factorization() {
    return kind;
  }

  @Override
  public TileStatistics tiles() {
    return tiles;
  }

  @Override
  public Optional<RunStatistics> run() {
    return Optional.ofNullable(report).map(RunReport::statistics);
  }

  @Override
  public Optional<Analysis> analysis() {
    return Optional.ofNullable(report).map(run -> run.analysis().within(engine.timer().stages()));
  }

  @Override
  public void save(Path file) {
    var _ =
        engine.exclusively(
            StageKind.WRITING,
            () -> {
              open().save(file);
              return file;
            });
  }

  @Override
  public void close() {
    factorization = null;
    engine.forget(this);
  }

  private <R> R on(double[][] columns, Function<Factorization, R> operation) {
    return on(StageKind.SOLVING, columns, operation);
  }

  private <R> R on(StageKind stage, double[][] columns, Function<Factorization, R> operation) {
    return engine.exclusively(
        stage,
        () -> {
          Factorization l = open();
          // Processes that pass this hold the same vectors, so they also refuse them together.
          requireSame("data", columns);
          for (double[] column : columns) {
            check(column);
          }
          return operation.apply(l);
        });
  }

  private void requireSame(String what, double[][] columns) {
    engine.context().ranks().requireSame(what, () -> new Fingerprint().addColumns(columns).value());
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

  private Factorization open() {
    Factorization held = factorization;
    if (held == null) {
      throw new IllegalStateException("the factor is closed");
    }
    return held;
  }

  @SuppressWarnings("ArrayRecordComponent") // The array is the caller's to keep and to change.
  private record Refined(double[][] columns, int iterations, double residual, boolean converged)
      implements Refinement {}
}
