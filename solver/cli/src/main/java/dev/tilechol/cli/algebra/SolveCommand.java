package dev.tilechol.cli.algebra;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.UnusedOptions;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.options.GridOptions;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.cli.options.SolverOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.cli.report.ReportOptions;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.table.ColumnFiles;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Refinement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Solves A X = B, with a new factor or a saved one. */
@Command(
    name = "solve",
    header = "Solve A X = B.",
    description = "A comes from --grid, --data or --matrix, or already factored from --factor.",
    footer = {
      "  tilechol solve --matrix a.mtx --rhs b.mtx --out x.mtx --refine",
      "  tilechol solve --factor a.factor --rhs ones --out x.csv"
    })
public final class SolveCommand implements Subcommand {
  @Spec private CommandSpec command;

  @SuppressWarnings("NullAway.Init") // Required, so picocli sets it.
  @Option(
      names = "--rhs",
      paramLabel = "FILE|ones",
      required = true,
      description = "B: a .csv, .mtx or .npy file with a row for each of A's, or a column of ones.")
  private Path rhs;

  @Option(names = "--out", paramLabel = "FILE", description = "Write X, as .csv, .mtx or .npy.")
  private @Nullable Path out;

  @Option(
      names = "--refine",
      description = "Iterate against the true A until only rounding errors are left.")
  private boolean refine;

  @Option(
      names = "--factor",
      paramLabel = "FILE",
      description = "Use a factor that `factor --save-factor` wrote.")
  private @Nullable Path factorFile;

  @Mixin private ProblemOptions problem;
  @Mixin private SolverOptions solver;

  @Override
  public Result run(Console console) throws IOException {
    problem.check();
    if (factorFile != null) {
      checkForSavedFactor();
    } else if (!problem.given()) {
      throw new UsageException("solve needs a matrix: give --grid, --data, --matrix or --factor.");
    }
    if (out != null) {
      ColumnFiles.checkFormat(out);
    }
    return solver.run(console, this::solve);
  }

  private void checkForSavedFactor() {
    String why = "with --factor, where nothing is factored";
    UnusedOptions.refuse(
        command, why, "--tolerance", "--tile-size", "--lookahead", "--checkpoint", "--dry-run");
    UnusedOptions.refuse(command, why, "--accuracy", "--factorization");
    UnusedOptions.refuseAllOf(command, why, ReportOptions.class);
    if (!problem.given()) {
      UnusedOptions.refuseAllOf(
          command, "with --factor alone", GridOptions.class, KernelOptions.class);
      if (refine) {
        throw new UsageException(
            "--refine needs the matrix beside --factor. Give the same --grid, --data or --matrix"
                + " options as when it was saved.");
      }
    }
  }

  private Result solve(SolverSession run) {
    var sides = new RightHandSides(rhs, run.files());
    OutputFile output = out == null ? null : run.files().output(out);
    if (factorFile != null) {
      run.files().input(factorFile); // So that no output may replace it.
      if (!problem.given()) {
        try (Cholesky factor = run.solver().load(factorFile)) {
          return finish(run, solution(run, factor, sides.read(factor.size(), null)), output, null);
        }
      }
    }
    MatrixInput a = problem.read(run);
    double[][] b = sides.read(a.matrix().size(), a.data());
    if (run.isDryRun()) {
      return run.estimate(a.matrix());
    }
    try (Cholesky factor =
        factorFile == null
            ? run.solver().factor(a.matrix())
            : run.solver().load(factorFile, a.matrix())) {
      return finish(run, solution(run, factor, b), output, a.data());
    }
  }

  private double[][] solution(SolverSession run, Cholesky factor, double[][] b) {
    run.describe(factor);
    if (!refine) {
      return factor.solve(b);
    }
    Refinement refined = factor.solveRefined(b);
    String residual = Formatting.number(refined.residual(), 2);
    run.result()
        .put("refinement.iterations", refined.iterations())
        .put("refinement.residual", refined.residual())
        .put("refinement.converged", refined.converged());
    run.result()
        .row(
            "Refined",
            "to residual " + residual + " in " + Formatting.count(refined.iterations(), "step"));
    return refined.columns();
  }

  private Result finish(
      SolverSession run, double[][] x, @Nullable OutputFile output, @Nullable Dataset data) {
    String columns = Formatting.count(x.length, "column");
    if (output == null) {
      return run.result().row("Solution", columns + ", not kept: name a file with --out");
    }
    if (run.console().leads()) {
      List<String> names = IntStream.rangeClosed(1, x.length).mapToObj(c -> "x_" + c).toList();
      ColumnFiles.write(
          output,
          names,
          data == null ? x : Arrays.stream(x).map(data::spread).toArray(double[][]::new));
    }
    return run.result().row("Solution", columns + " in " + out);
  }
}
