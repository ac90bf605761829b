package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Transform;
import dev.tilechol.solver.json.JsonFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A model as JSON that people can read and edit. Version 1 lacks the method, the transform and the
 * kind of time.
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

  record ParametersJson(
      Kernel kernel,
      double variance,
      double range,
      Optional<Double> smoothness,
      double nugget,
      double anisotropyRatio,
      double anisotropyAngle,
      double timeScale) {
    static ParametersJson of(Covariance c) {
      return new ParametersJson(
          c.kernel(),
          c.variance(),
          c.range(),
          c.kernel() == Kernel.MATERN ? Optional.of(c.smoothness()) : Optional.empty(),
          c.nugget(),
          c.anisotropyRatio(),
          c.anisotropyAngle(),
          c.timeScale());
    }

    Covariance toCovariance() {
      if (kernel == Kernel.CUSTOM) {
        throw BadInputException.of("its kernel must be a built-in one");
      }
      if (kernel == Kernel.MATERN && smoothness.isEmpty()) {
        throw BadInputException.of("\"parameters.smoothness\" is missing");
      }
      Covariance c =
          Covariance.of(kernel, variance, range)
              .withNugget(nugget)
              .withAnisotropy(anisotropyRatio, anisotropyAngle)
              .withTimeScale(timeScale);
      return smoothness.map(c::withSmoothness).orElse(c);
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
      Optional<List<String>> axes = Optional.of(c.coordinates());
      return new ColumnsJson(
          c.lonLat() ? Optional.empty() : axes,
          c.lonLat() ? axes : Optional.empty(),
          Optional.ofNullable(c.time()),
          Objects.requireNonNull(c.value()),
          c.covariates(),
          Optional.ofNullable(c.noise()));
    }

    ColumnChoice toChoice() {
      if (coords.isPresent() == lonlat.isPresent()) {
        throw BadInputException.of("its columns need either \"coords\" or \"lonlat\"");
      }
      List<String> axes = lonlat.or(() -> coords).orElseThrow();
      if (axes.isEmpty() || (lonlat.isPresent() && axes.size() > 2)) {
        throw BadInputException.of("it names " + axes.size() + " coordinate columns");
      }
      return new ColumnChoice(
          axes, lonlat.isPresent(), time.orElse(null), value, covariates, noise.orElse(null));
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
    return FORMAT.read(
        source,
        ModelJson.class,
        json ->
            new Model(
                json.parameters().toCovariance(),
                mean(json.mean()),
                json.transform().orElse(Transform.NONE),
                json.columns().toChoice(),
                json.timeKind().filter(_ -> json.columns().time().isPresent()).orElse(null),
                json.method().equals(Optional.of(FitMethod.REML)),
                json.finished()));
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
