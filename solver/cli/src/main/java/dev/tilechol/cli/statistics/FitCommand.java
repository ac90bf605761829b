package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.cli.options.SolverOptions;
import dev.tilechol.cli.options.SolverSession;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Parameter;
import dev.tilechol.solver.api.ParameterEstimate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Estimates a covariance from observations. */
@Command(
    name = "fit",
    header = "Estimate the covariance by maximum likelihood.",
    description =
        "It estimates the variance, range, smoothness and nugget, or all that a --covariance"
            + " has, and needs no starting values. Given ones are tried first, and are kept for whatever is fixed.",
    footer = {
      "  tilechol fit --data soil.csv --value zinc --save-model soil.json",
      "  tilechol fit --data soil.csv --value zinc --smoothness 1.5 --fix smoothness --reml",
      "  tilechol fit --data ozone.csv --value ppb --time date --estimate time-scale",
      "  tilechol fit --data soil.csv --value zinc --covariance 'matern(x,y) + gaussian(x,y)'"
    })
public final class FitCommand implements Subcommand {
  @Mixin private ModelOptions model;

  @Option(
      names = "--fix",
      paramLabel = "NAMES",
      split = ",",
      hideParamSyntax = true,
      description =
          "Hold parameters at their given values: a kind, such as smoothness, nugget or period,"
              + " or a name that the results show, such as 2.range.")
  private List<String> fixed = new ArrayList<>();

  @Option(
      names = "--estimate",
      paramLabel = "NAMES",
      split = ",",
      hideParamSyntax = true,
      converter = ExtraName.class,
      description = "Also estimate anisotropy, time-scale or both.")
  private List<Extra> extras = new ArrayList<>();

  @Option(names = "--reml", description = "Maximize the restricted likelihood.")
  private boolean reml;

  @Option(names = "--ml", description = "Maximize the plain likelihood, even from a REML --model.")
  private boolean ml;

  @Option(
      names = "--save-model",
      paramLabel = "FILE",
      description = "Write the model, for --model.")
  private @Nullable Path modelFile;

  @Mixin private SolverOptions solver;

  private enum Extra {
    ANISOTROPY(Parameter.ANISOTROPY_RATIO, "Write anisotropy_ratio=1 in the factor."),
    TIME_SCALE(Parameter.TIME_SCALE, "Write range=each in the factor that has the time.");

    private final Parameter parameter;
    private final String inFormula;

    Extra(Parameter parameter, String inFormula) {
      this.parameter = parameter;
      this.inFormula = inFormula;
    }
  }

  @Override
  public Result run(Console console) throws IOException {
    model.requireData();
    if (reml && ml) {
      throw new UsageException("give --reml or --ml, not both.");
    }
    return solver.run(console, this::fit);
  }

  private Result fit(SolverSession run) throws IOException {
    ModelledData modelled = model.modelled(run, model.start(run, modelFile, this::start));
    FitOptions options = options(modelled);
    ModelOutput output =
        modelFile == null ? null : new ModelOutput(run, modelled, options.isReml(), modelFile);
    SymmetricMatrix guess = modelled.observations().matrix(modelled.observations().guess(options));
    if (run.isDryRun()) {
      run.console().note("these figures are for one factorization; a fit takes 20 or more");
      return run.estimate(guess, modelled.memory().bytes());
    }
    modelled.memory().requireBeside(run.solver(), guess);
    try (var progress = new FitProgress(run, modelled, output)) {
      try (GaussianProcess process =
          modelled.observations().fit(run.solver(), options.onStep(progress))) {
        modelled.describe(run, process);
        describe(run, process, options.isReml());
        progress.finish(process.covariance());
        run.describe(process.factor());
        if (run.wantsPage()) {
          run.plot(VariogramPlot.ofFit(modelled, process.covariance()));
          run.plot(SearchPlot.of(progress.steps()));
          var field = new FieldPlots(modelled.rows(), modelled.model().transform());
          field.observations(process.residuals()).forEach(run::plot);
        }
      }
    }
    return run.result();
  }

  /** The typed parameters. The search makes its own guesses for those that stand in here. */
  private Covariance start(ColumnChoice columns) {
    KernelOptions kernel = model.kernel;
    if (kernel.formula != null) {
      return kernel.over(Covariance.parse(kernel.formula));
    }
    kernel.checkTime(columns.time() != null);
    if (fixes(Parameter.VARIANCE) && kernel.variance == null) {
      throw new UsageException("--fix variance needs a value to keep: give --variance.");
    }
    if (fixes(Parameter.RANGE) && kernel.range == null) {
      throw new UsageException("--fix range needs a value to keep: give --range.");
    }
    if (columns.time() != null && kernel.timeScale == null && !extras.contains(Extra.TIME_SCALE)) {
      throw new UsageException("--time needs either --time-scale S or --estimate time-scale.");
    }
    return kernel.over(Matern.of(1, 1, 0.5));
  }

  private boolean fixes(Parameter kind) {
    return fixed.stream().anyMatch(name -> means(name, kind));
  }

  private static boolean means(String name, Parameter kind) {
    return name.strip().replace('-', '_').equalsIgnoreCase(kind.name());
  }

  private FitOptions options(ModelledData modelled) {
    FitOptions options = FitOptions.from(modelled.covariance());
    for (Extra extra : extras) {
      options = options.estimate(extra.parameter);
      if (!options.estimates(extra.parameter)) {
        throw new UsageException(
            "--estimate "
                + Values.name(extra)
                + " has no effect on this formula. "
                + extra.inFormula);
      }
    }
    for (String name : fixed) {
      // A kernel may lack the smoothness, and that is as good as fixed.
      Optional<Parameter> kind =
          EnumSet.range(Parameter.VARIANCE, Parameter.NUGGET).stream()
              .filter(parameter -> means(name, parameter))
              .findAny();
      options = kind.isPresent() ? options.fix(kind.get()) : options.fix(name.strip());
    }
    return reml || (modelled.model().reml() && !ml) ? options.reml() : options;
  }

  private static void describe(SolverSession run, GaussianProcess process, boolean restricted) {
    Fit fit = process.fit().orElseThrow();
    double aic = fit.aic(process.likelihood());
    Result result = run.result();
    result.put("fit.method", restricted ? "reml" : "ml").put("fit.converged", fit.converged());
    result.put("fit.evaluations", fit.evaluations()).put("fit.aic", aic);
    String ending = fit.converged() ? " converged after " : " did not converge in ";
    result.row(
        "Fit",
        ((restricted ? "REML" : "ML") + ending + Formatting.count(fit.evaluations(), "evaluation"))
            + ("; AIC " + Formatting.number(aic, 8)));
    describeRanges(result, fit.practicalRanges());
    describeEstimates(result, fit.estimates());
    fit.warnings().forEach(run.console()::warn);
  }

  private static void describeRanges(Result result, Map<String, Double> distances) {
    var byName = new Fields();
    var line = new StringJoiner(", ");
    distances.forEach(
        (name, distance) -> {
          byName.putNamed(name, distance);
          line.add(Formatting.number(distance, 4) + (distances.size() > 1 ? " for " + name : ""));
        });
    result.put("fit.practical_ranges", byName);
    if (!distances.isEmpty()) {
      result.row("Correlation 0.05 at", line.toString());
    }
  }

  private static void describeEstimates(Result result, List<ParameterEstimate> estimates) {
    var errors = new Fields();
    List<String> atBound = new ArrayList<>();
    List<List<String>> lines = new ArrayList<>();
    for (ParameterEstimate estimate : estimates) {
      String name = estimate.parameter().name();
      String error = "none";
      if (estimate.standardError().isPresent()) {
        errors.putNamed(name, estimate.standardError().getAsDouble());
        error = Formatting.brief(estimate.standardError().getAsDouble());
      } else if (estimate.atBound()) {
        atBound.add(name);
        error = "at a bound";
      }
      lines.add(List.of(name, Formatting.number(estimate.parameter().value(), 6), error));
    }
    result.put("fit.at_bound", atBound).put("fit.std_errors", errors);
    if (!lines.isEmpty()) {
      result.table(List.of("Parameter", "Estimate", "Std. error"), lines);
    }
  }

  private static final class ExtraName implements ITypeConverter<Extra> {
    @Override
    public Extra convert(String text) {
      return Values.choice(text, List.of(Extra.values()));
    }
  }
}
