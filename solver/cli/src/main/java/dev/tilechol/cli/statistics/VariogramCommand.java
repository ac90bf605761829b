package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.UnusedOptions;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.cli.options.SolverOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.table.ColumnFiles;
import dev.tilechol.solver.api.Variogram;
import dev.tilechol.solver.api.VariogramOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Estimates the variogram. */
@Command(
    name = "variogram",
    header = "The empirical variogram, by distance and direction.",
    description =
        "It is of the residuals if there is a trend, and stands beside the model's if one is given."
            + " Where there are too many pairs, it samples them by --seed. It factors nothing.",
    footer = {
      "  tilechol variogram --data soil.csv --value zinc --transform log --directions 4",
      "  tilechol variogram --data soil.csv --model soil.json --cutoff 1500 --out variogram.csv"
    })
public final class VariogramCommand implements Subcommand {
  @Spec private CommandSpec command;
  @Mixin private ModelOptions model;

  @Option(
      names = "--cutoff",
      paramLabel = "D",
      description = "The greatest distance. Default: a third of the data's diagonal.")
  private @Nullable Double cutoff;

  @Option(names = "--bins", paramLabel = "K", description = "Bins of equal width. Default: 15.")
  private int bins = VariogramOptions.defaults().bins();

  @Option(
      names = "--directions",
      paramLabel = "K",
      description = "Sectors about 0, 180/K, ... degrees counter-clockwise from the first axis.")
  private int directions = 1;

  @Option(names = "--out", paramLabel = "FILE", description = "Write the bins here.")
  private @Nullable Path out;

  @Mixin private SolverOptions solver;

  private record BinColumn(String name, ToDoubleFunction<Variogram.Bin> value) {}

  @Override
  public Result run(Console console) throws IOException {
    model.requireData();
    UnusedOptions.refuse(
        command, "where nothing is factored", "--dry-run", "--checkpoint", "--trace");
    return solver.run(console, this::estimate);
  }

  private Result estimate(SolverSession run) {
    OutputFile file = PredictionReport.output(run, out);
    VariogramOptions options = typedOptions().withSeed(run.seed());
    boolean compared = hasCovariance();
    ModelledData data = compared ? model.modelled(run) : withoutCovariance(run);
    Dataset rows = data.rows();
    Variogram variogram =
        data.observations().variogram(compared ? options.withModel(data.covariance()) : options);
    if (variogram.bins().isEmpty()) {
      throw new UsageException(
          noPairs(variogram, rows.times() != null && !variogram.matched().isEmpty()));
    }
    Result result = run.result();
    if (compared) {
      KernelOptions.describe(result, data.covariance(), DatasetConversion.points(rows));
    }
    ModelledData.describe(result, data.model().transform());
    int trend = data.observations().trendSize();
    if (trend > 1) {
      result.row("Residuals", "of a least-squares trend with " + Formatting.count(trend, "column"));
    }
    describePairs(result, variogram, rows.columns().lonLat());
    report(run, variogram, columns(variogram, compared), file);
    if (run.wantsPage()) {
      run.plot(VariogramPlot.of(variogram, rows.columns().lonLat()));
      new FieldPlots(rows, data.model().transform()).observations(null).forEach(run::plot);
    }
    return result;
  }

  private VariogramOptions typedOptions() {
    VariogramOptions options =
        VariogramOptions.defaults().withBins(bins).withDirections(directions);
    options = cutoff == null ? options : options.withCutoff(cutoff);
    Double timeScale = model.kernel.timeScale;
    return timeScale == null ? options : options.withTimeScale(timeScale);
  }

  /** A time scale alone only says how far apart two rows are. */
  private boolean hasCovariance() {
    List<Class<?>> mixins = List.of(KernelOptions.class, ModelOption.class);
    return command.options().stream()
        .filter(option -> !option.stringValues().isEmpty())
        .filter(option -> !option.longestName().equals("--time-scale"))
        .anyMatch(option -> UnusedOptions.isDeclaredIn(option, mixins));
  }

  /** The data, with a covariance that only stands in for one. */
  private ModelledData withoutCovariance(SolverSession run) {
    model.kernel.checkTime(model.data.columns().time() != null);
    UnusedOptions.refuse(command, "without a covariance", "--noise");
    return model.modelled(run, model.model(run, _ -> Matern.of(1, 1, 0.5)));
  }

  private static String noPairs(Variogram variogram, boolean timed) {
    if (variogram.cutoff() == 0) {
      return "all observations are at one place, so they have no variogram over distance.";
    }
    String within = " lie within the cutoff, " + Formatting.number(variogram.cutoff(), 6) + ". ";
    String cure = timed ? "Give a --time-scale, or leave out --time." : "Give a larger --cutoff.";
    return "no two rows" + sameIn(variogram) + within + cure;
  }

  private static String sameIn(Variogram variogram) {
    return variogram.matched().isEmpty()
        ? ""
        : " of the same " + Formatting.list(variogram.matched(), "and");
  }

  private static void describePairs(Result result, Variogram variogram, boolean lonLat) {
    result.put("variogram.cutoff", variogram.cutoff()).put("variogram.pairs", variogram.pairs());
    result
        .put("variogram.sampled", variogram.isSampled())
        .put("variogram.matched", variogram.matched());
    String pairs = Formatting.count(variogram.pairs());
    String within = "within " + Formatting.number(variogram.cutoff(), 6) + (lonLat ? " km" : "");
    within += sameIn(variogram);
    double all = variogram.bins().stream().mapToDouble(bin -> bin.pairs() / bin.share()).sum();
    result.row(
        "Pairs",
        variogram.isSampled()
            ? "a random %s of about %s %s; each bin's share is below"
                .formatted(pairs, Formatting.brief(all), within)
            : "all " + pairs + " " + within);
  }

  private List<BinColumn> columns(Variogram variogram, boolean compared) {
    List<BinColumn> columns = new ArrayList<>();
    if (directions > 1) {
      columns.add(new BinColumn("direction", Variogram.Bin::direction));
    }
    columns.add(new BinColumn("pairs", bin -> (double) bin.pairs()));
    columns.add(new BinColumn("distance", Variogram.Bin::distance));
    columns.add(new BinColumn("semivariance", Variogram.Bin::semivariance));
    if (compared) {
      columns.add(new BinColumn("model", Variogram.Bin::model));
    }
    if (variogram.isSampled()) {
      columns.add(new BinColumn("share", Variogram.Bin::share));
    }
    return columns;
  }

  private static void report(
      SolverSession run, Variogram variogram, List<BinColumn> columns, @Nullable OutputFile file) {
    List<String> names = columns.stream().map(BinColumn::name).toList();
    List<Fields> objects = new ArrayList<>();
    List<List<String>> lines = new ArrayList<>();
    for (Variogram.Bin bin : variogram.bins()) {
      var object = new Fields();
      List<String> line = new ArrayList<>();
      for (BinColumn column : columns) {
        double value = column.value().applyAsDouble(bin);
        if (column.name().equals("pairs")) {
          object.put(column.name(), bin.pairs());
          line.add(Formatting.count(bin.pairs()));
        } else {
          object.put(column.name(), value);
          line.add(Formatting.number(value, 5));
        }
      }
      objects.add(object);
      lines.add(line);
    }
    run.result().put("variogram.bins", objects);
    run.result().table(names, lines);
    if (file != null) {
      double[][] values =
          columns.stream()
              .map(column -> variogram.bins().stream().mapToDouble(column.value()).toArray())
              .toArray(double[][]::new);
      if (run.console().leads()) {
        ColumnFiles.write(file, names, values);
      }
      run.result().row("Written to", file.path().toString());
    }
  }
}
