package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.options.SolverOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.solver.api.Folds;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Scores;
import dev.tilechol.solver.statistics.FoldAssignment;
import dev.tilechol.solver.statistics.WorkingMemory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Scores a model by cross-validation. */
@Command(
    name = "validate",
    header = "Cross-validation: how well the model predicts rows that it has not seen.",
    description =
        "Places, labels or blocks are dealt into folds by --seed, and each fold is predicted from the"
            + " others. The covariance stays as given. --folds loo takes one factorization in all.",
    footer = {
      "  tilechol validate --data soil.csv --model soil.json --folds loo",
      "  tilechol validate --data soil.csv --model soil.json --folds-block 500",
      "  tilechol validate --data ozone.csv --model ozone.json --folds-by station"
    })
public final class ValidateCommand implements Subcommand {
  @Mixin private ModelOptions model;
  @Mixin private FoldOptions folding;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write the data with each row's held-out prediction.")
  private @Nullable Path out;

  @Mixin private SolverOptions solver;

  @Override
  public Result run(Console console) throws IOException {
    folding.check();
    return solver.run(console, this::validate);
  }

  private Result validate(SolverSession run) {
    OutputFile file = PredictionReport.output(run, out);
    ModelledData modelled = model.modelled(run);
    Dataset rows = modelled.rows();
    Folds folds = folding.over(run, rows);
    int count = new FoldAssignment(DatasetConversion.points(rows), folds).count();
    OutputSites targets = new OutputSites.Listed(rows, rows.table().columns());
    var report = new PredictionReport(true, modelled.model().transform());
    if (file != null) {
      targets.checkNames(report.names());
    }
    // A fold has a trend of its own beside that of all the rows.
    WorkingMemory memory =
        modelled.memory().plus(modelled.memory()).plus(WorkingMemory.forSites(rows.size()));
    if (run.isDryRun()) {
      return run.estimate(modelled.matrix(), memory.bytes() + modelled.factorBytes(run));
    }
    memory.requireBeside(run.solver(), modelled.matrix());
    try (GaussianProcess process = modelled.condition(run)) {
      var status = new ProgressLine(run.console());
      Prediction held =
          process.crossValidate(
              folds, done -> status.show("validating: fold " + done + " of " + count));
      Scores scores = held.score(DatasetConversion.values(rows));
      warnOfUnscored(run, folds, rows.size() - scores.count());
      run.result().put("folds", count);
      run.result().row("Folds", Formatting.count(count) + ", made of " + folding.groups());
      report.describe(run.result(), scores);
      if (file != null) {
        targets.save(run, file, report.names(), report.columns(held));
      }
      run.describe(process.factor());
      if (run.wantsPage()) {
        ErrorPlots.of(new OutputSites.Listed(rows, List.of()), held).forEach(run::plot);
      }
    }
    return run.result();
  }

  private static void warnOfUnscored(SolverSession run, Folds folds, int unscored) {
    int unlabelled =
        folds.grouping() instanceof Folds.ByLabel(List<String> labels)
            ? Collections.frequency(labels, "")
            : 0;
    if (unlabelled > 0) {
      run.console()
          .warn(
              Formatting.count(unlabelled, "row")
                  + " with no label for --folds-by helped to predict the others, and went unscored");
    }
    if (unscored > unlabelled) {
      run.console()
          .warn(
              Formatting.count(unscored - unlabelled, "row")
                  + " could not be scored: the other folds lack their category, or cannot tell the effect of a covariate that they have");
    }
  }
}
