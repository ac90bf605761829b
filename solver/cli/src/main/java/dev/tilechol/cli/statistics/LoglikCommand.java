package dev.tilechol.cli.statistics;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.options.SolverOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.solver.api.GaussianProcess;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Evaluates the likelihood at given parameters. */
@Command(
    name = "loglik",
    header = "Gaussian log-likelihood of observations.",
    description = "The trend is estimated by generalized least squares.",
    footer = {
      "  tilechol loglik --data soil.csv --value zinc --variance 1.4 --range 500 --nugget 0.1",
      "  tilechol loglik --data soil.csv --model soil.json --json"
    })
public final class LoglikCommand implements Subcommand {
  @Mixin private ModelOptions model;
  @Mixin private SolverOptions solver;

  @Override
  public Result run(Console console) throws IOException {
    return solver.run(console, this::evaluate);
  }

  private Result evaluate(SolverSession run) {
    ModelledData modelled = model.modelled(run);
    if (run.isDryRun()) {
      return run.estimate(modelled.matrix(), modelled.memory().bytes());
    }
    modelled.memory().requireBeside(run.solver(), modelled.matrix());
    try (GaussianProcess process = modelled.condition(run)) {
      run.describe(process.factor());
    }
    return run.result();
  }
}
