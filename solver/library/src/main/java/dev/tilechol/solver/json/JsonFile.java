package dev.tilechol.solver.json;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import java.io.StringWriter;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** A JSON file for people to read and edit, which starts with its format and version. */
public record JsonFile(String format, int version) {
  private static final int MOST_BYTES = 1 << 20;

  /** Writes the file whole or not at all. The body adds the object's other properties. */
  public void write(OutputFile file, Consumer<JsonGenerator> body) {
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
      json.writeStringProperty("format", format);
      json.writeNumberProperty("version", version);
      body.accept(json);
      json.writeEndObject();
    }
    file.writeText(writer -> writer.write(text + "\n"));
  }

  /**
   * Reads a file by a body that takes all its other fields, or refuses the file by name.
   *
   * @param kind what the file holds, such as "model"
   * @param command the command that writes one
   */
  public <T> T read(Source source, String kind, String command, Function<JsonFields, T> body) {
    byte[] bytes = source.read(in -> in.readNBytes(MOST_BYTES));
    try {
      var fields = new JsonFields(bytes);
      if (!format.equals(fields.text("format"))) {
        throw BadInputException.of("its format is not " + format);
      }
      if (fields.number("version") != version) {
        throw BadInputException.of(
            "this tilechol reads version "
                + version
                + " alone, and a newer one may have written it");
      }
      T read = body.apply(fields);
      fields.checkAllTaken();
      return read;
    } catch (BadInputException fault) {
      throw BadInputException.inFile(
          source.name(),
          "this is not a usable "
              + kind
              + ": "
              + fault.getMessage()
              + ". `"
              + command
              + "` writes one");
    }
  }
}
