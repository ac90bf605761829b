package dev.tilechol.cli.statistics;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.options.SolverOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.statistics.WorkingMemory;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Kriging at listed sites or on a raster. */
@Command(
    name = "predict",
    header = "Kriging: a mean and standard deviations at each site.",
    description =
        "The output holds the sites' columns, then mean, sd_field and sd_observation. If the sites"
            + " have the --value column, the predictions are scored against it.",
    footer = {
      "  tilechol predict --data soil.csv --model soil.json --at sites.csv --out kriged.csv",
      "  tilechol predict --data soil.csv --model soil.json --cell 20 --out map.tif --report map.html"
    })
public final class PredictCommand implements Subcommand {
  @Mixin private ModelOptions model;

  @Option(names = "--at", paramLabel = "FILE", description = "A table of sites.")
  private @Nullable Path at;

  @Mixin private RasterOptions raster;
  @Mixin private SiteOutput output;

  @Option(names = "--no-variance", description = "Leave out the standard deviations, to save time.")
  private boolean noVariance;

  @Mixin private SolverOptions solver;

  @Override
  public Result run(Console console) throws IOException {
    if (raster.given() == (at != null)) {
      throw new UsageException(
          "name the sites with either --at FILE, --raster WxH or --cell SIZE.");
    }
    return solver.run(console, this::predict);
  }

  private Result predict(SolverSession run) {
    output.open(run);
    Source sites = at == null ? null : model.data.expectSites(run.files().input(at));
    ModelledData modelled = model.modelled(run);
    OutputSites targets =
        sites == null
            ? raster.over(modelled, model.data.asIs(), run.console())
            : OutputSites.Listed.near(run, sites, modelled, model.data.asIs(), true);
    double[] values = targets instanceof OutputSites.Listed listed ? listed.rows().values() : null;
    var report = new PredictionReport(!noVariance, modelled.model().transform());
    if (targets instanceof OutputSites.Listed listed) {
      DatasetConversion.requireAdmitted(listed.rows(), report.transform());
    }
    targets.describe(run);
    if (output.isTable()) {
      targets.checkNames(report.names());
    }
    WorkingMemory memory =
        modelled
            .memory()
            .plus(
                WorkingMemory.forPrediction(
                    modelled.rows().size(),
                    noVariance ? 0 : modelled.observations().trendSize(),
                    targets.points().size()))
            .plus(
                output.prepare(
                    run, targets, report.names().size(), modelled.rows().columns().value()));
    if (run.isDryRun()) {
      return run.estimate(modelled.matrix(), memory.bytes());
    }
    if (!output.given() && values == null && !run.wantsPage()) {
      throw new UsageException("say where the predictions go, with --out FILE or --report FILE.");
    }
    memory.requireBeside(run.solver(), modelled.matrix());
    if (!noVariance) {
      targets.noteMeanNoise(run, modelled.rows());
    }
    try (GaussianProcess process = modelled.condition(run)) {
      Prediction prediction =
          noVariance ? process.predictMean(targets.sites()) : process.predict(targets.sites());
      if (values != null) {
        report.describe(run.result(), prediction.score(values));
      }
      output.save(run, targets, report.names(), report.columns(prediction));
      run.describe(process.factor());
      if (run.wantsPage()) {
        plot(run, modelled, targets, prediction);
      }
    }
    return run.result();
  }

  private void plot(
      SolverSession run, ModelledData data, OutputSites targets, Prediction prediction) {
    var field = new FieldPlots(data.rows(), data.model().transform());
    field.prediction(targets, prediction, !noVariance).forEach(run::plot);
    if (targets instanceof OutputSites.Listed listed) {
      ErrorPlots.of(listed, prediction).forEach(run::plot);
    }
  }
}
