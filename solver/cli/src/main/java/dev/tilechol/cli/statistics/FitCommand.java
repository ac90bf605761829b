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
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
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
        "It estimates the variance, range, smoothness and nugget, and needs no starting values."
            + " Given ones are tried first, and are kept for whatever is fixed.",
    footer = {
      "  tilechol fit --data soil.csv --value zinc --save-model soil.json",
      "  tilechol fit --data soil.csv --value zinc --smoothness 1.5 --fix smoothness --reml",
      "  tilechol fit --data ozone.csv --value ppb --time date --estimate time-scale"
    })
public final class FitCommand implements Subcommand {
  @Mixin private ModelOptions model;

  @Option(
      names = "--fix",
      paramLabel = "NAMES",
      split = ",",
      hideParamSyntax = true,
      converter = FixedName.class,
      description = "Hold any of variance, range, smoothness and nugget at its given value.")
  private List<Parameter> fixed = new ArrayList<>();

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
    ANISOTROPY(Parameter.ANISOTROPY_RATIO),
    TIME_SCALE(Parameter.TIME_SCALE);

    private final Parameter parameter;

    Extra(Parameter parameter) {
      this.parameter = parameter;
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
        describe(run, process.fit().orElseThrow(), process.covariance(), options.isReml());
        progress.finish(process.covariance());
        run.describe(process.factor());
        if (run.wantsPage()) {
          run.plot(VariogramPlot.ofFit(modelled, process.covariance()));
          run.plot(SearchPlot.of(progress.steps(), modelled.rows().size()));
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
    kernel.checkTime(columns.time() != null);
    if (fixed.contains(Parameter.VARIANCE) && kernel.variance == null) {
      throw new UsageException("--fix variance needs a value to keep: give --variance.");
    }
    if (fixed.contains(Parameter.RANGE) && kernel.range == null) {
      throw new UsageException("--fix range needs a value to keep: give --range.");
    }
    if (columns.time() != null && kernel.timeScale == null && !extras.contains(Extra.TIME_SCALE)) {
      throw new UsageException("--time needs either --time-scale S or --estimate time-scale.");
    }
    return kernel.over(Matern.of(1, 1, 0.5));
  }

  private FitOptions options(ModelledData modelled) {
    FitOptions options =
        FitOptions.from(modelled.covariance())
            .fix(fixed.toArray(Parameter[]::new))
            .estimate(extras.stream().map(extra -> extra.parameter).toArray(Parameter[]::new));
    return reml || (modelled.model().reml() && !ml) ? options.reml() : options;
  }

  private static void describe(
      SolverSession run, Fit fit, Covariance estimate, boolean restricted) {
    Result result = run.result();
    result.put("fit.method", restricted ? "reml" : "ml").put("fit.converged", fit.converged());
    result.put("fit.evaluations", fit.evaluations());
    result.put("fit.at_bound", fit.atBound().stream().map(FitCommand::key).toList());
    result.put("fit.std_errors", new Fields());
    String ending = fit.converged() ? " converged after " : " did not converge in ";
    result.row(
        "Fit",
        (restricted ? "REML" : "ML") + ending + Formatting.count(fit.evaluations(), "evaluation"));
    List<List<String>> lines = new ArrayList<>();
    for (Parameter parameter : Parameter.values()) {
      String name = key(parameter).replace('_', ' ');
      String value = Formatting.number(parameter.in(estimate), 6);
      Double error = fit.standardErrors().get(parameter);
      if (error != null) {
        result.put("fit.std_errors." + key(parameter), error);
        lines.add(List.of(name, value, Formatting.brief(error)));
      } else if (fit.atBound().contains(parameter)) {
        lines.add(List.of(name, value, "at a bound"));
        run.console()
            .warn(
                "the " + name + " is at an end of its range, " + value + ": " + meaning(parameter));
      }
    }
    if (!lines.isEmpty()) {
      result.table(List.of("Parameter", "Estimate", "Std. error"), lines);
    }
    if (!fit.converged()) {
      run.console()
          .warn(
              "the fit did not converge, and these are the best parameters that it found. Start"
                  + " again from them, --fix a parameter (a small nugget helps with very smooth"
                  + " data), or tighten --tolerance");
    }
  }

  private static String meaning(Parameter parameter) {
    return switch (parameter) {
      case VARIANCE -> "the data show no spatial correlation beside the noise";
      case RANGE -> "the data cannot tell it. They are uncorrelated, or follow a trend";
      case SMOOTHNESS -> "consider --smoothness NU --fix smoothness, or --kernel gaussian";
      case NUGGET -> "the likelihood is greatest with none";
      case ANISOTROPY_RATIO, ANISOTROPY_ANGLE -> "the field barely varies in one direction";
      case TIME_SCALE -> "the field is constant in time, or new at each time";
    };
  }

  private static String key(Parameter parameter) {
    return parameter.name().toLowerCase(Locale.ROOT);
  }

  static final class FixedName implements ITypeConverter<Parameter> {
    @Override
    public Parameter convert(String text) {
      return Values.choice(text, List.copyOf(EnumSet.range(Parameter.VARIANCE, Parameter.NUGGET)));
    }
  }

  private static final class ExtraName implements ITypeConverter<Extra> {
    @Override
    public Extra convert(String text) {
      return Values.choice(text, List.of(Extra.values()));
    }
  }
}
