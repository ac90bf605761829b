package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.options.SolverOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Scores;
import dev.tilechol.solver.statistics.Folds;
import dev.tilechol.solver.statistics.WorkingMemory;
import java.io.IOException;
import java.nio.file.Path;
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
        "The places are dealt into folds by --seed, and each fold is predicted from the others. The"
            + " covariance stays as given.",
    footer = "  tilechol validate --data soil.csv --model soil.json --folds 5")
public final class ValidateCommand implements Subcommand {
  private static final int USUAL_FOLDS = 10;

  @Mixin private ModelOptions model;

  @Option(
      names = "--folds",
      paramLabel = "K",
      description = "Folds, each of which takes one factorization. Default: 10.")
  private @Nullable Integer folds;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write the data with each row's held-out prediction.")
  private @Nullable Path out;

  @Mixin private SolverOptions solver;

  @Override
  public Result run(Console console) throws IOException {
    return solver.run(console, this::validate);
  }

  private Result validate(SolverSession run) {
    OutputFile file = PredictionReport.output(run, out);
    ModelledData modelled = model.modelled(run);
    Dataset rows = modelled.rows();
    int asked = folds == null ? Math.min(USUAL_FOLDS, rows.size()) : folds;
    int count = new Folds(DatasetConversion.points(rows), asked, run.seed()).count();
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
              count, run.seed(), done -> status.show("validating: fold " + done + " of " + count));
      Scores scores = held.score(DatasetConversion.values(rows));
      if (scores.count() < rows.size()) {
        String left = Formatting.count(rows.size() - scores.count(), "row");
        run.console()
            .warn(
                left
                    + " could not be scored: the other folds lack their category, or cannot tell the effect of a covariate that they have");
      }
      run.result().put("folds", count);
      run.result().row("Folds", Formatting.count(count));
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
}
