package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.RowNames;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.UnusedOptions;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.options.GridOptions;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.cli.options.SolverOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.solver.api.Draws;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Simulation;
import dev.tilechol.solver.statistics.JointPoints;
import dev.tilechol.solver.statistics.WorkingMemory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Draws from a process, given data or not. */
@Command(
    name = "simulate",
    header = "Random draws of a field, conditional on data or not.",
    description =
        "The output holds the coordinates, then draw_1, draw_2 and so on. Without --data the mean"
            + " is --mean NUMBER, which is 0 by default unless there is a --model.",
    footer = {
      "  tilechol simulate --grid 10000 --smoothness 1.5 --draws 3 --out draws.csv",
      "  tilechol simulate --data soil.csv --model soil.json --at sites.csv --field --out draws.csv"
    })
public final class SimulateCommand implements Subcommand {
  @Spec private CommandSpec command;

  @Option(names = "--at", paramLabel = "FILE", description = "A table of sites.")
  private @Nullable Path at;

  @Mixin private GridOptions grid;
  @Mixin private RasterOptions raster;

  @Option(names = "--draws", paramLabel = "K", description = "How many draws. Default: 1.")
  private int draws = 1;

  @Option(names = "--field", description = "Draw the field alone, without the nugget and noise.")
  private boolean fieldOnly;

  @Mixin private SiteOutput output;
  @Mixin private ModelOptions model;
  @Mixin private SolverOptions solver;

  @Override
  public Result run(Console console) throws IOException {
    if (Stream.of(at != null, grid.given(), raster.given()).filter(is -> is).count() != 1) {
      throw new UsageException(
          "name the sites with either --at FILE, --grid N, --raster WxH or --cell SIZE.");
    }
    if (!grid.given()) {
      UnusedOptions.refuse(command, at == null ? "on a raster" : "with --at", "--dimensions");
    }
    if (!model.data.given()) {
      UnusedOptions.refuse(command, "without --data", "--value", "--covariates");
      if (grid.given()) {
        UnusedOptions.refuse(command, "on a --grid", "--coords", "--lonlat", "--time", "--noise");
      } else if (raster.given()) {
        UnusedOptions.refuse(command, "on a raster", "--time", "--noise");
      }
      if (model.mean != null && !(model.mean instanceof Mean.Known)) {
        throw new UsageException(
            "without --data there is no mean to estimate: give --mean NUMBER.");
      }
    }
    return solver.run(console, this::simulate);
  }

  private Result simulate(SolverSession run) {
    var request = new Draws(draws, run.seed(), fieldOnly);
    output.open(run);
    if (!output.given() && !run.isDryRun() && !run.wantsPage()) {
      throw new UsageException("say where the draws go, with --out FILE.");
    }
    return model.data.given() ? conditional(run, request) : unconditional(run, request);
  }

  private Result conditional(SolverSession run, Draws request) {
    Source sites = at == null ? null : model.data.expectSites(run.files().input(at));
    ModelledData modelled = model.modelled(run);
    OutputSites targets = sitesFor(run, modelled, sites);
    var all =
        JointPoints.of(
            modelled.covariance(),
            request,
            DatasetConversion.sites(modelled.rows()),
            targets.sites());
    SymmetricMatrix joint = all.matrix(modelled.covariance());
    WorkingMemory memory =
        modelled.memory().plus(prepare(run, all, targets, modelled.rows().columns()));
    if (run.isDryRun()) {
      return run.estimate(joint, memory.bytes() + modelled.factorBytes(run));
    }
    memory.requireBeside(run.solver(), joint);
    if (!fieldOnly) {
      targets.noteMeanNoise(run, modelled.rows());
    }
    try (GaussianProcess process = modelled.condition(run)) {
      run.console().nameRows(new RowNames("point", "the data and sites", row -> row + 1L, true));
      double[][] drawn = report(run, targets, process.simulate(targets.sites(), request), y -> y);
      if (run.wantsPage()) {
        FieldPlots.draws(targets, drawn, modelled.model().transform(), modelled.rows())
            .forEach(run::plot);
      }
    }
    run.result().put("n", modelled.rows().size());
    return run.result();
  }

  private Result unconditional(SolverSession run, Draws request) {
    KernelOptions kernel = model.kernel;
    Model chosen =
        model.model(
            run,
            columns -> grid.given() ? kernel.forGrid() : kernel.forData(columns.time() != null));
    if (chosen.columns().value() != null && !(chosen.mean() instanceof Mean.Known)) {
      throw new UsageException(
          "a model holds no estimate of its mean. Give the --data to draw from, or --mean NUMBER.");
    }
    OutputSites targets;
    if (raster.given()) {
      targets = raster.within(chosen.columns(), run.console());
    } else if (at == null) {
      if (chosen.columns().lonLat() && kernel.range == null) {
        throw new UsageException(
            "the model's range is in km, and the --grid is only 1 wide. List the sites with --at FILE, or give --data or a --range.");
      }
      Points points = grid.points();
      targets =
          new OutputSites.Regular(
              points, List.of("x", "y", "z").subList(0, points.dimensions()), null);
    } else {
      ColumnChoice c = chosen.columns();
      Dataset rows = model.data.sites(run.files().input(at), c.withoutObservations());
      if (model.data.columns().noise() != null) {
        // With no data to have it, a typed noise column must be the sites' own.
        var _ = rows.table().column(Objects.requireNonNull(c.noise()));
      }
      chosen.requireSameTime(rows);
      targets = OutputSites.Listed.accept(run, rows, false);
    }
    if (!fieldOnly && chosen.columns().noise() != null && targets.sites().noise().isEmpty()) {
      throw new UsageException(
          "the model takes noise from a column \""
              + chosen.columns().noise()
              + "\", which the sites lack. Give them one, or give --data or --field.");
    }
    run.console().nameRows(new RowNames("point", "the distinct sites", row -> row + 1L, true));
    KernelOptions.describe(run.result(), chosen.covariance(), targets.points());
    var all = JointPoints.of(chosen.covariance(), request, null, targets.sites());
    SymmetricMatrix matrix = all.matrix(chosen.covariance());
    WorkingMemory memory = prepare(run, all, targets, chosen.columns());
    if (run.isDryRun()) {
      return run.estimate(matrix, memory.bytes());
    }
    memory.requireBeside(run.solver(), matrix);
    Simulation simulation =
        GaussianProcess.simulatePrior(run.solver(), chosen.covariance(), targets.sites(), request);
    double mean = chosen.mean() instanceof Mean.Known(double known) ? known : 0;
    ModelledData.describe(run.result(), chosen.transform());
    double[][] drawn = report(run, targets, simulation, y -> chosen.transform().invert(y + mean));
    if (run.wantsPage()) {
      FieldPlots.draws(targets, drawn, chosen.transform(), null).forEach(run::plot);
    }
    run.result().put("n", targets.points().size());
    return run.result();
  }

  private OutputSites sitesFor(SolverSession run, ModelledData modelled, @Nullable Source sites) {
    if (sites != null) {
      return OutputSites.Listed.near(run, sites, modelled, model.data.asIs(), false);
    }
    Dataset data = modelled.rows();
    return raster.given()
        ? raster.over(modelled, model.data.asIs(), run.console())
        : DataExtent.stretch(grid.pointsIn(Math.min(3, data.coordinates().length)), data);
  }

  /** Readies the output, and returns what it and the draws take. */
  private WorkingMemory prepare(
      SolverSession run, JointPoints drawnAt, OutputSites targets, ColumnChoice columns) {
    return WorkingMemory.forDraws(drawnAt.size(), draws)
        .plus(WorkingMemory.forSites(targets.points().size()))
        .plus(output.prepare(run, targets, draws, columns.value()));
  }

  /** Describes and saves the draws, and returns them in the data's units. */
  private double[][] report(
      SolverSession run,
      OutputSites targets,
      Simulation simulation,
      DoubleUnaryOperator toDataUnits) {
    double[][] columns = new double[draws][];
    Arrays.setAll(columns, k -> Arrays.stream(simulation.draw(k)).map(toDataUnits).toArray());
    targets.describe(run);
    run.result().put("draws", draws).put("added_variance", simulation.addedVariance());
    run.result()
        .row("Draws", Formatting.count(draws) + (fieldOnly ? " of the field" : " with the nugget"));
    List<String> names = IntStream.rangeClosed(1, draws).mapToObj(k -> "draw_" + k).toList();
    output.save(run, targets, names, columns);
    run.describe(simulation.factor());
    return columns;
  }
}
