package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.json.JsonFields;
import dev.tilechol.solver.json.JsonFile;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** A model as JSON that people can read and edit. */
final class ModelFile {
  private static final JsonFile FILE = new JsonFile("tilechol-model", 1);

  private ModelFile() {}

  static void write(Model model, OutputFile file) {
    FILE.write(
        file,
        json -> {
          json.writeBooleanProperty("finished", model.finished());
          write(model.covariance(), json);
          switch (model.mean()) {
            case Mean.Constant _ -> json.writeStringProperty("mean", "constant");
            case Mean.Linear _ -> json.writeStringProperty("mean", "linear");
            case Mean.Known(double value) -> json.writeNumberProperty("mean", value);
          }
          write(model.columns(), json);
        });
  }

  /** Reads a model, or refuses the file by name. */
  static Model read(Source source) {
    return FILE.read(
        source,
        "model",
        "fit --save-model",
        fields ->
            new Model(covariance(fields), mean(fields), columns(fields), fields.truth("finished")));
  }

  private static void write(Covariance covariance, JsonGenerator json) {
    json.writeObjectPropertyStart("parameters");
    json.writeStringProperty("kernel", name(covariance.kernel()));
    json.writeNumberProperty("variance", covariance.variance());
    json.writeNumberProperty("range", covariance.range());
    if (covariance.kernel() == Kernel.MATERN) {
      json.writeNumberProperty("smoothness", covariance.smoothness());
    }
    json.writeNumberProperty("nugget", covariance.nugget());
    json.writeNumberProperty("anisotropy_ratio", covariance.anisotropyRatio());
    json.writeNumberProperty("anisotropy_angle", covariance.anisotropyAngle());
    json.writeNumberProperty("time_scale", covariance.timeScale());
    json.writeEndObject();
  }

  private static Covariance covariance(JsonFields fields) {
    Kernel kernel = kernel(fields.text("parameters.kernel"));
    Covariance covariance =
        Covariance.of(
                kernel, fields.number("parameters.variance"), fields.number("parameters.range"))
            .withNugget(fields.number("parameters.nugget"))
            .withAnisotropy(
                fields.number("parameters.anisotropy_ratio"),
                fields.number("parameters.anisotropy_angle"))
            .withTimeScale(fields.number("parameters.time_scale"));
    return kernel == Kernel.MATERN
        ? covariance.withSmoothness(fields.number("parameters.smoothness"))
        : covariance;
  }

  private static Kernel kernel(String name) {
    for (Kernel kernel : Kernel.values()) {
      if (kernel != Kernel.CUSTOM && name(kernel).equals(name)) {
        return kernel;
      }
    }
    throw BadInputException.of("its kernel must be matern, exponential, gaussian or wendland");
  }

  private static String name(Kernel kernel) {
    return kernel.name().toLowerCase(Locale.ROOT);
  }

  private static Mean mean(JsonFields fields) {
    if (fields.has("mean", Double.class)) {
      return Mean.known(fields.number("mean"));
    }
    return switch (fields.text("mean")) {
      case "constant" -> Mean.constant();
      case "linear" -> Mean.linear();
      default -> throw BadInputException.of("its mean must be constant, linear or a number");
    };
  }

  private static void write(ColumnChoice columns, JsonGenerator json) {
    json.writeObjectPropertyStart("columns");
    write(columns.lonLat() ? "lonlat" : "coords", columns.coordinates(), json);
    writeIfAny("time", columns.time(), json);
    writeIfAny("value", columns.value(), json);
    write("covariates", columns.covariates(), json);
    writeIfAny("noise", columns.noise(), json);
    json.writeEndObject();
  }

  private static ColumnChoice columns(JsonFields fields) {
    boolean lonLat = fields.has("columns.lonlat", Object.class);
    List<String> axes = fields.texts(lonLat ? "columns.lonlat" : "columns.coords");
    if (lonLat ? axes.size() != 2 : axes.isEmpty()) {
      throw BadInputException.of("it names " + axes.size() + " coordinate columns");
    }
    return new ColumnChoice(
        axes,
        lonLat,
        fields.optionalText("columns.time"),
        fields.text("columns.value"),
        fields.texts("columns.covariates"),
        fields.optionalText("columns.noise"));
  }

  private static void write(String key, List<String> names, JsonGenerator json) {
    json.writeName(key).writeArray(names.toArray(String[]::new), 0, names.size());
  }

  private static void writeIfAny(String key, @Nullable String name, JsonGenerator json) {
    if (name != null) {
      json.writeStringProperty(key, name);
    }
  }
}
