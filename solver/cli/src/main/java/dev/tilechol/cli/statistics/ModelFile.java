package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.FormulaColumns;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Transform;
import dev.tilechol.solver.json.JsonFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A model as JSON that people can read and edit. Version 1 lacks formulas, the method, the
 * transform and the kind of time.
 */
final class ModelFile {
  private static final JsonFormat FORMAT = new JsonFormat("model", 2, "fit --save-model");

  private ModelFile() {}

  enum FitMethod {
    ML,
    REML
  }

  /** The mean is a name or a number. */
  record ModelJson(
      boolean finished,
      Optional<FitMethod> method,
      ParametersJson parameters,
      Object mean,
      Optional<Transform> transform,
      ColumnsJson columns,
      Optional<Model.TimeKind> timeKind) {}

  /** Either a formula, or a kernel with its parameters. */
  record ParametersJson(
      Optional<String> covariance,
      Optional<Kernel> kernel,
      Optional<Double> variance,
      Optional<Double> range,
      Optional<Double> smoothness,
      double nugget,
      Optional<Double> anisotropyRatio,
      Optional<Double> anisotropyAngle,
      Optional<Double> timeScale) {
    static ParametersJson of(Covariance c) {
      Optional<Covariance> plain = Optional.of(c).filter(_ -> !KernelOptions.needsFormula(c));
      return new ParametersJson(
          Optional.of(c.formula()).filter(_ -> plain.isEmpty()),
          plain.map(Covariance::kernel),
          plain.map(Covariance::variance),
          plain.map(Covariance::range),
          plain.filter(_ -> c.kernel() == Kernel.MATERN).map(Covariance::smoothness),
          c.nugget(),
          plain.map(Covariance::anisotropyRatio),
          plain.map(Covariance::anisotropyAngle),
          plain.map(Covariance::timeScale));
    }

    Covariance toCovariance() {
      if (covariance.isPresent()) {
        if (Stream.of(
                kernel, variance, range, smoothness, anisotropyRatio, anisotropyAngle, timeScale)
            .anyMatch(Optional::isPresent)) {
          throw BadInputException.of("beside \"parameters.covariance\" there is only the nugget");
        }
        return Covariance.parse(covariance.get()).withNugget(nugget);
      }
      Kernel shape = needed("kernel", kernel);
      if (shape == Kernel.CUSTOM) {
        throw BadInputException.of("its kernel must be a built-in one");
      }
      Covariance c =
          Covariance.of(shape, needed("variance", variance), needed("range", range))
              .withNugget(nugget)
              .withAnisotropy(
                  needed("anisotropy_ratio", anisotropyRatio),
                  needed("anisotropy_angle", anisotropyAngle))
              .withTimeScale(needed("time_scale", timeScale));
      return shape == Kernel.MATERN || smoothness.isPresent()
          ? c.withSmoothness(needed("smoothness", smoothness))
          : c;
    }

    private static <T> T needed(String key, Optional<T> value) {
      return value.orElseThrow(() -> BadInputException.of("\"parameters." + key + "\" is missing"));
    }
  }

  record ColumnsJson(
      Optional<List<String>> coords,
      Optional<List<String>> lonlat,
      Optional<String> time,
      String value,
      List<String> covariates,
      Optional<String> noise) {
    static ColumnsJson of(ColumnChoice c) {
      Optional<List<String>> axes =
          Optional.of(c.coordinates()).filter(_ -> c.formula().axes().isEmpty());
      return new ColumnsJson(
          c.lonLat() ? Optional.empty() : axes,
          c.lonLat() ? axes : Optional.empty(),
          Optional.ofNullable(c.time()),
          Objects.requireNonNull(c.value()),
          c.covariates(),
          Optional.ofNullable(c.noise()));
    }

    ColumnChoice toChoice(Covariance covariance) {
      boolean inFormula = !FormulaColumns.of(covariance).axes().isEmpty();
      if (inFormula && Stream.of(coords, lonlat, time).anyMatch(Optional::isPresent)) {
        throw BadInputException.of(
            "its formula names the columns, so \"coords\", \"lonlat\" and \"time\" have no meaning");
      }
      if (!inFormula && coords.isPresent() == lonlat.isPresent()) {
        throw BadInputException.of("its columns need either \"coords\" or \"lonlat\"");
      }
      List<String> axes = lonlat.or(() -> coords).orElse(List.of());
      if ((axes.isEmpty() && !inFormula) || (lonlat.isPresent() && axes.size() > 2)) {
        throw BadInputException.of("it names " + axes.size() + " coordinate columns");
      }
      return new ColumnChoice(
              axes, lonlat.isPresent(), time.orElse(null), value, covariates, noise.orElse(null))
          .forCovariance(covariance);
    }
  }

  static void write(Model model, OutputFile file) {
    Object mean =
        switch (model.mean()) {
          case Mean.Constant _ -> "constant";
          case Mean.Linear _ -> "linear";
          case Mean.Known(double value) -> value;
        };
    FORMAT.write(
        file,
        new ModelJson(
            model.finished(),
            Optional.of(model.reml() ? FitMethod.REML : FitMethod.ML),
            ParametersJson.of(model.covariance()),
            mean,
            Optional.of(model.transform()),
            ColumnsJson.of(model.columns()),
            Optional.ofNullable(model.timeKind())));
  }

  /** Reads a model, or refuses the file by name. */
  static Model read(Source source) {
    return FORMAT.read(source, ModelJson.class, ModelFile::toModel);
  }

  private static Model toModel(ModelJson json) {
    Covariance covariance = json.parameters().toCovariance();
    ColumnChoice columns = json.columns().toChoice(covariance);
    boolean hasTimes = columns.time() != null || !columns.formula().equals(FormulaColumns.NONE);
    return new Model(
        covariance,
        mean(json.mean()),
        json.transform().orElse(Transform.NONE),
        columns,
        json.timeKind().filter(_ -> hasTimes).orElse(null),
        json.method().equals(Optional.of(FitMethod.REML)),
        json.finished());
  }

  private static Mean mean(Object written) {
    return switch (written) {
      case Number value -> Mean.known(value.doubleValue());
      case String name when name.equals("constant") -> Mean.constant();
      case String name when name.equals("linear") -> Mean.linear();
      default -> throw BadInputException.of("its mean must be constant, linear or a number");
    };
  }
}
