package dev.tilechol.solver.engine;

import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.api.Solver;
import java.nio.file.Path;
import org.ejml.data.DMatrix;

/** The solver, with the operations that only this module's statistics and commands may use. */
public final class Engine implements Solver {
  private final Settings settings;

  private Engine(Settings settings) {
    this.settings = settings;
  }

  public static Engine open(JobOptions job, Settings settings) {
    return new Engine(settings);
  }

  public static Engine of(Solver solver) {
    return (Engine) solver;
  }

  public Settings settings() {
    return settings;
  }

  /** Tells the warning listener, on process 0. */
  public void warn(String text) {
    settings.warnings().accept(text);
  }

  /** Returns process 0's bytes on every process. */
  public byte[] broadcast(byte[] bytes) {
    return bytes;
  }

  /** Ends every process with a failure that this one met outside the solver's calls. */
  public void abort(int exitCode, String message) {}

  /** The tolerance that {@link #factor(SymmetricMatrix)} would start with. */
  public double startingTolerance(SymmetricMatrix matrix) {
    throw new UnsupportedOperationException();
  }

  /** Factors once, with no retry, accuracy, analysis, progress or checkpoint. */
  public Factor trial(SymmetricMatrix matrix, double tolerance) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Factor factor(SymmetricMatrix matrix) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Factor factor(DMatrix matrix) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Estimate estimate(SymmetricMatrix matrix) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Factor load(Path file) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Factor load(Path file, SymmetricMatrix matrix) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int processCount() {
    return 1;
  }

  @Override
  public int processRank() {
    return 0;
  }

  @Override
  public void close() {}
}
