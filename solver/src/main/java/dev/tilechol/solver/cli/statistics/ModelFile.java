package dev.tilechol.solver.cli.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.cli.data.ColumnChoice;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** A model as JSON that people can read and edit. */
final class ModelFile {
  private static final String FORMAT = "tilechol-model";
  private static final int VERSION = 1;
  private static final int MOST_BYTES = 1 << 20;

  private ModelFile() {}

  static void write(Model model, OutputFile file) {
    var pretty =
        new ObjectWriteContext.Base() {
          @Override
          public PrettyPrinter getPrettyPrinter() {
            return new DefaultPrettyPrinter();
          }
        };
    var text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(pretty, text)) {
      json.writeStartObject();
      json.writeStringProperty("format", FORMAT);
      json.writeNumberProperty("version", VERSION);
      json.writeBooleanProperty("finished", model.finished());
      write(model.covariance(), json);
      switch (model.mean()) {
        case Mean.Constant _ -> json.writeStringProperty("mean", "constant");
        case Mean.Linear _ -> json.writeStringProperty("mean", "linear");
        case Mean.Known(double value) -> json.writeNumberProperty("mean", value);
      }
      write(model.columns(), json);
      json.writeEndObject();
    }
    file.writeText(writer -> writer.write(text + "\n"));
  }

  /** Reads a model, or refuses the file by name. */
  static Model read(Source source) {
    byte[] bytes = source.read(in -> in.readNBytes(MOST_BYTES));
    try {
      return model(new JsonFields(bytes));
    } catch (BadInputException fault) {
      throw BadInputException.inFile(
          source.name(),
          "this is not a usable model: " + fault.getMessage() + ". `fit --save-model` writes one");
    }
  }

  private static Model model(JsonFields fields) {
    if (!FORMAT.equals(fields.text("format"))) {
      throw BadInputException.of("its format is not " + FORMAT);
    }
    if (fields.number("version") != VERSION) {
      throw BadInputException.of(
          "this tilechol reads version " + VERSION + " alone, and a newer one may have written it");
    }
    var model =
        new Model(covariance(fields), mean(fields), columns(fields), fields.truth("finished"));
    fields.checkAllTaken();
    return model;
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
