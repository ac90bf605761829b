package dev.tilechol.cli.options;

import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.FormulaColumn;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Points;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that describe a covariance. Each is null unless it was given. */
public final class KernelOptions {
  @Option(
      names = "--covariance",
      paramLabel = "FORMULA",
      description =
          "A sum of products over named columns, in place of --kernel and the coordinates:"
              + " 'exponential(x,y; variance=3, range=400) * gaussian(day; range=2) + group(station;"
              + " variance=1)'. Factors: the kernels, periodic, group, coregion and white.")
  public @Nullable String formula;

  @Option(
      names = "--kernel",
      paramLabel = "NAME",
      converter = KernelName.class,
      description = "matern (default), exponential, gaussian, wendland or spherical.")
  public @Nullable Kernel kernel;

  @Option(
      names = "--variance",
      paramLabel = "V",
      description = "Variance of the field. Default with --grid: 1.")
  public @Nullable Double variance;

  @Option(
      names = "--range",
      paramLabel = "R",
      description = "What distances are divided by; km on the globe. Default with --grid: 0.1.")
  public @Nullable Double range;

  @Option(
      names = "--smoothness",
      paramLabel = "NU",
      description = "Smoothness of the matern kernel. Default: 0.5.")
  public @Nullable Double smoothness;

  @Option(
      names = "--nugget",
      paramLabel = "T",
      description = "A variance added on the diagonal. Default: 0, but 0.01 with --grid.")
  public @Nullable Double nugget;

  @Option(
      names = "--anisotropy",
      paramLabel = "RATIO,ANGLE",
      converter = RatioAndAngle.class,
      description =
          "In a plane, make the range RATIO times longer in the direction ANGLE degrees"
              + " counter-clockwise from the first axis.")
  public @Nullable Anisotropy anisotropy;

  @Option(
      names = "--time-scale",
      paramLabel = "S",
      description = "The distance that one unit of --time counts as.")
  public @Nullable Double timeScale;

  /** The value of {@code --anisotropy}. */
  public record Anisotropy(double ratio, double angle) {}

  /** The covariance on a grid, where every parameter has a default. */
  public Covariance forGrid() {
    checkTime(false);
    return over(Covariance.of(Kernel.MATERN, 1, 0.1).withNugget(0.01));
  }

  /** The covariance of data, whose scales the user has to give. */
  public Covariance forData(boolean hasTime) {
    if (formula != null) {
      return over(Covariance.parse(formula)).complete();
    }
    checkTime(hasTime);
    if (variance == null || range == null) {
      String missing =
          variance != null ? "--range" : range != null ? "--variance" : "--variance and --range";
      throw new UsageException(
          "the covariance of the data needs "
              + missing
              + ". `tilechol fit --save-model FILE` estimates the parameters, and --model FILE reads them.");
    }
    if (hasTime && timeScale == null) {
      throw new UsageException(
          "--time needs --time-scale, the distance that one unit of time counts as.");
    }
    return over(Covariance.of(Kernel.MATERN, variance, range));
  }

  /** Refuses a time scale that would have no effect. */
  public void checkTime(boolean hasTime) {
    if (timeScale != null && !hasTime) {
      throw new UsageException("--time-scale needs a column of times: name it with --time.");
    }
  }

  /** The base, with each parameter that was given in place of its own. */
  public Covariance over(Covariance base) {
    if (formula != null || needsFormula(base)) {
      refuseKernel();
      return (formula == null ? base : Covariance.parse(formula))
          .withNugget(or(nugget, base.nugget()));
    }
    Kernel shape = Objects.requireNonNullElse(kernel, base.kernel());
    Covariance chosen =
        Covariance.of(shape, or(variance, base.variance()), or(range, base.range()))
            .withNugget(or(nugget, base.nugget()))
            .withTimeScale(or(timeScale, base.timeScale()));
    // The exponential kernel is the Matérn kernel at 0.5, so saying so does no harm.
    boolean restated = shape == Kernel.EXPONENTIAL && or(smoothness, 0.5) == 0.5;
    if (shape == Kernel.MATERN || (smoothness != null && !restated)) {
      chosen = chosen.withSmoothness(or(smoothness, base.smoothness()));
    }
    return anisotropy == null
        ? chosen.withAnisotropy(base.anisotropyRatio(), base.anisotropyAngle())
        : chosen.withAnisotropy(anisotropy.ratio(), anisotropy.angle());
  }

  /** Whether a covariance is more than --kernel and its parameters can say. */
  public static boolean needsFormula(Covariance covariance) {
    return !covariance.isOneKernel()
        || !covariance.terms().getFirst().factors().getFirst().columns().isEmpty();
  }

  private void refuseKernel() {
    Map<String, @Nullable Object> options = new LinkedHashMap<>();
    options.put("--kernel", kernel);
    options.put("--variance", variance);
    options.put("--range", range);
    options.put("--smoothness", smoothness);
    options.put("--anisotropy", anisotropy);
    options.put("--time-scale", timeScale);
    options.values().removeIf(Objects::isNull);
    if (!options.isEmpty()) {
      throw new UsageException(
          options.keySet().iterator().next()
              + (formula != null
                  ? " has no effect with --covariance. Write it in the formula."
                  : " has no effect on a model with a formula. Give another --covariance."));
    }
  }

  /** Whether the given kernel or smoothness makes another correlation of the base's. */
  public boolean changesShape(Covariance base) {
    Covariance chosen = over(base);
    return family(chosen) != family(base) || chosen.smoothness() != base.smoothness();
  }

  private static Kernel family(Covariance covariance) {
    return covariance.kernel() == Kernel.EXPONENTIAL ? Kernel.MATERN : covariance.kernel();
  }

  /** Adds the covariance to a result, under "parameters". */
  public static void describe(Result result, Covariance covariance, Points points) {
    Covariance whole = covariance.withLabelsOf(points).complete();
    result.put(
        "parameters.covariance",
        needsFormula(whole) ? whole.formula() : formulaOver(whole, points));
    if (needsFormula(whole)) {
      var line = new StringBuilder(whole.formula(value -> Formatting.number(value, 6)));
      describe(result, line, "nugget", whole.nugget());
      result.row("Covariance", line.toString());
    } else {
      describeKernel(result, whole, points);
    }
  }

  /** A kernel as a formula, which names the axes unless --time must go with it. */
  private static String formulaOver(Covariance kernel, Points points) {
    if (points.hasTime()) {
      return kernel.formula();
    }
    List<String> names = points.columnNames().subList(0, points.dimensions());
    String columns =
        points.isLonLat()
            ? new FormulaColumn(names, true).toString()
            : names.stream()
                .map(name -> new FormulaColumn(List.of(name), false).toString())
                .collect(Collectors.joining(","));
    Covariance plain = kernel.anisotropyRatio() == 1 ? kernel.withAnisotropy(1, 0) : kernel;
    return plain.withTimeScale(1).formula().replace("(", "(" + columns + "; ");
  }

  private static void describeKernel(Result result, Covariance covariance, Points points) {
    String name = covariance.kernel().name().toLowerCase(Locale.ROOT);
    var line = new StringBuilder(name);
    result.put("parameters.kernel", name);
    describe(result, line, "variance", covariance.variance());
    describe(result, line, "range", covariance.range());
    line.append(points.isLonLat() ? " km" : "");
    if (covariance.kernel() == Kernel.MATERN) {
      describe(result, line, "smoothness", covariance.smoothness());
    }
    describe(result, line, "nugget", covariance.nugget());
    if (covariance.anisotropyRatio() != 1) {
      describe(result, line, "anisotropy_ratio", covariance.anisotropyRatio());
      describe(result, line, "anisotropy_angle", covariance.anisotropyAngle());
    }
    if (points.hasTime()) {
      describe(result, line, "time_scale", covariance.timeScale());
    }
    result.row("Covariance", line.toString());
  }

  private static void describe(Result result, StringBuilder line, String key, double value) {
    result.put("parameters." + key, value);
    line.append(", ").append(key.replace('_', ' ')).append(' ').append(Formatting.number(value, 6));
  }

  private static double or(@Nullable Double given, double otherwise) {
    return given == null ? otherwise : given;
  }

  static final class KernelName implements ITypeConverter<Kernel> {
    @Override
    public Kernel convert(String text) {
      return Values.choice(
          text,
          List.of(
              Kernel.MATERN,
              Kernel.EXPONENTIAL,
              Kernel.GAUSSIAN,
              Kernel.WENDLAND,
              Kernel.SPHERICAL));
    }
  }

  static final class RatioAndAngle implements ITypeConverter<Anisotropy> {
    @Override
    public Anisotropy convert(String text) {
      String[] parts = text.split(",", -1);
      if (parts.length != 2) {
        throw new TypeConversionException("must be a ratio and an angle, such as 2.5,45");
      }
      return new Anisotropy(Values.real(parts[0]), Values.real(parts[1]));
    }
  }
}
