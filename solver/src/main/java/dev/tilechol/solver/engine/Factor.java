package dev.tilechol.solver.engine;

import dev.tilechol.instrumentation.api.Analysis;
import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Refinement;
import dev.tilechol.solver.api.RunStatistics;
import dev.tilechol.solver.api.TileStatistics;
import java.nio.file.Path;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;

/** A factor, with the operations that only this module's statistics may use. */
public final class Factor implements Cholesky {
  /** The error of the log-likelihood, given {@code solveL(z - mean)}. */
  public LikelihoodError likelihoodError(double[] whitenedResidual) {
    throw new UnsupportedOperationException();
  }

  /** Closes this factor and gives a tighter one, if the error calls for it; else may warn. */
  public Optional<Factor> tighten(LikelihoodError error) {
    throw new UnsupportedOperationException();
  }

  /** Projects sites, in the space of the matrix's points, on columns that {@link #solveL} gave. */
  public Projection project(double[][] siteAxes, double[][] whitenedColumns) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int size() {
    throw new UnsupportedOperationException();
  }

  @Override
  public double logDeterminant() {
    throw new UnsupportedOperationException();
  }

  @Override
  public double[][] solve(double[][] columns) {
    throw new UnsupportedOperationException();
  }

  @Override
  public DMatrixRMaj solve(DMatrixRMaj b) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Refinement solveRefined(double[][] columns) {
    throw new UnsupportedOperationException();
  }

  @Override
  public double[][] multiplyL(double[][] columns) {
    throw new UnsupportedOperationException();
  }

  @Override
  public double[][] solveL(double[][] columns) {
    throw new UnsupportedOperationException();
  }

  @Override
  public double[][] solveLTransposed(double[][] columns) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Accuracy accuracy() {
    throw new UnsupportedOperationException();
  }

  @Override
  public TileStatistics tiles() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Optional<RunStatistics> run() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Optional<Analysis> analysis() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void save(Path file) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
