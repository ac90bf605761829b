package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Coefficient;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Likelihood;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.Transform;
import dev.tilechol.solver.statistics.WorkingMemory;
import java.util.ArrayList;
import java.util.List;

/** A table of observations with its model, and what every command reports of the two. */
record ModelledData(Dataset rows, Model model, Observations observations) {

  Covariance covariance() {
    return model.covariance();
  }

  SymmetricMatrix matrix() {
    return observations.matrix(covariance());
  }

  /** What the trend takes beside the factor. */
  WorkingMemory memory() {
    return WorkingMemory.forTrend(rows.size(), observations.trendSize());
  }

  /** For a dry run: each process's part of the observations' factor, which stays beside another. */
  long factorBytes(SolverSession run) {
    return run.solver().estimate(matrix()).factorBytes() / run.solver().processCount();
  }

  /** Factors the observations' matrix, and adds the likelihood and the trend to the result. */
  GaussianProcess condition(SolverSession run) {
    GaussianProcess process = observations.condition(run.solver(), covariance());
    describe(run, process);
    return process;
  }

  /** Adds the covariance, the likelihood and the trend to the result. */
  void describe(SolverSession run, GaussianProcess process) {
    Result result = run.result();
    KernelOptions.describe(result, process.covariance(), DatasetConversion.points(rows));
    describe(result, model.transform());
    Likelihood likelihood = process.likelihood();
    result.put("loglik", likelihood.value()).put("quadratic_form", likelihood.quadraticForm());
    result.put("accuracy.loglik_error", likelihood.error());
    result.row("Log-likelihood", Formatting.withError(likelihood.value(), likelihood.error()));
    if (likelihood.restricted().isPresent()) {
      result.put("reml_loglik", likelihood.restricted().getAsDouble());
      result.row("Restricted (REML)", Formatting.number(likelihood.restricted().getAsDouble()));
    }
    result.row("Quadratic form", Formatting.number(likelihood.quadraticForm()));
    if (!process.coefficients().isEmpty()) {
      describe(result, process.coefficients());
    }
  }

  /** Adds a transform to the result, if there is one. */
  static void describe(Result result, Transform transform) {
    if (transform != Transform.NONE) {
      result.put("transform", Values.name(transform));
      result.row(
          "Transform", Values.name(transform) + "; variances and the trend are on that scale");
    }
  }

  private static void describe(Result result, List<Coefficient> coefficients) {
    List<Fields> objects = new ArrayList<>();
    List<List<String>> lines = new ArrayList<>();
    for (Coefficient c : coefficients) {
      objects.add(
          new Fields()
              .put("name", c.name())
              .put("estimate", c.estimate())
              .put("std_error", c.standardError()));
      lines.add(
          List.of(
              c.name(), Formatting.number(c.estimate(), 6), Formatting.brief(c.standardError())));
    }
    result.put("coefficients", objects);
    result.table(List.of("Trend", "Estimate", "Std. error"), lines);
  }
}
