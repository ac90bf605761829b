package dev.tilechol.cli.algebra;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.options.SolverOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Cholesky;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Factors a matrix and reports on the factor. */
@Command(
    name = "factor",
    header = "Factor a matrix: log-determinant, accuracy and bottlenecks.",
    description = "The matrix comes from --grid, --data or --matrix. With none it is --grid 16384.",
    footer = {
      "  tilechol factor --grid 4096 --kernel gaussian --report run.html",
      "  tilechol factor --data sites.csv --variance 1.4 --range 500 --nugget 0.1 --dry-run",
      "  tilechol factor --matrix a.mtx --save-factor a.factor"
    })
public final class FactorCommand implements Subcommand {
  @Mixin private ProblemOptions problem;

  @Option(
      names = "--save-factor",
      paramLabel = "FILE",
      description = "Write the factor, for `solve --factor`.")
  private @Nullable Path factorFile;

  @Mixin private SolverOptions solver;

  @Override
  public Result run(Console console) throws IOException {
    problem.check();
    return solver.run(console, this::factor);
  }

  private Result factor(SolverSession run) {
    Path destination = factorFile == null ? null : run.files().output(factorFile).path();
    SymmetricMatrix matrix = problem.read(run).matrix();
    if (run.isDryRun()) {
      return run.estimate(matrix);
    }
    try (Cholesky factor = run.solver().factor(matrix)) {
      run.describe(factor);
      if (destination != null) {
        factor.save(destination);
        run.result().row("Factor saved in", String.valueOf(factorFile));
      }
    }
    return run.result();
  }
}
