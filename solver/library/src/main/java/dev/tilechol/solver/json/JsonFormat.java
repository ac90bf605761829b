package dev.tilechol.solver.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.files.Source;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.exc.InvalidNullException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.type.LogicalType;

/**
 * A kind of JSON file that people read and edit. It holds its format and version, and then the
 * components of a record, in snake case. A component must be there unless it is an {@link
 * Optional}. An unknown key is refused, since it may be a misspelling of one that matters.
 *
 * @param kind what the file holds, such as "model"
 * @param version the one that is written; earlier ones are read into the same record
 * @param command the command that writes such a file
 */
public record JsonFormat(String kind, int version, String command) {
  private static final int MOST_BYTES = 1 << 20;

  /** Writes the file whole or not at all. */
  public void write(OutputFile file, Record contents) {
    ObjectNode json = Mapper.STRICT.createObjectNode();
    json.put("format", name()).put("version", version);
    json.setAll(Mapper.STRICT.<ObjectNode>valueToTree(contents));
    String text = Mapper.STRICT.writerWithDefaultPrettyPrinter().writeValueAsString(json);
    file.writeText(writer -> writer.write(text + "\n"));
  }

  /**
   * Reads a file, or refuses it by name.
   *
   * @param meaning may refuse the contents with a {@link BadInputException} or an {@link
   *     IllegalArgumentException}
   */
  public <R extends Record, T> T read(Source source, Class<R> layout, Function<R, T> meaning) {
    byte[] bytes = source.read(in -> in.readNBytes(MOST_BYTES));
    try {
      return meaning.apply(Mapper.STRICT.treeToValue(contents(bytes), layout));
    } catch (DatabindException e) {
      throw refusal(source, explain(e));
    } catch (BadInputException | IllegalArgumentException e) {
      throw refusal(source, String.valueOf(e.getMessage()));
    }
  }

  private String name() {
    return "tilechol-" + kind;
  }

  private ObjectNode contents(byte[] bytes) {
    ObjectNode json = parse(bytes);
    if (!name().equals(json.path("format").stringValue(""))) {
      throw BadInputException.of("its format is not " + name());
    }
    int written = json.path("version").intValue(0);
    if (written < 1) {
      throw BadInputException.of("\"version\" must be a whole number from 1");
    }
    if (written > version) {
      throw BadInputException.of(
          "this tilechol reads up to version " + version + ", and a newer one may have written it");
    }
    return json.remove(List.of("format", "version"));
  }

  private static ObjectNode parse(byte[] bytes) {
    try {
      if (Mapper.STRICT.readTree(bytes) instanceof ObjectNode json) {
        return json;
      }
      throw BadInputException.of("it holds no JSON object");
    } catch (JacksonException broken) {
      var place = broken.getLocation();
      throw BadInputException.of(
          "it is not valid JSON" + (place == null ? "" : " at line " + place.getLineNr()));
    }
  }

  private BadInputException refusal(Source source, String reason) {
    return BadInputException.inFile(
        source.name(),
        "this is not a usable %s: %s. `%s` writes one".formatted(kind, reason, command));
  }

  /** Jackson's own messages speak of Java classes. */
  private static String explain(DatabindException fault) {
    String key =
        fault.getPath().stream()
            .map(
                step ->
                    step.getIndex() < 0
                        ? "." + step.getPropertyName()
                        : "[" + step.getIndex() + "]")
            .collect(Collectors.joining())
            .replaceFirst("^\\.", "");
    String problem =
        switch (fault) {
          case UnrecognizedPropertyException _ -> "has no meaning here";
          case InvalidNullException _ -> "is missing";
          case MismatchedInputException e when e.getTargetType() != null ->
              "must be " + describe(e.getTargetType());
          default -> "has a value that cannot be used";
        };
    return "\"" + key + "\" " + problem;
  }

  private static String describe(Class<?> type) {
    if (type.isEnum()) {
      return Stream.of(type.getEnumConstants())
          .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT))
          .collect(Collectors.joining(", ", "one of ", ""));
    }
    return switch (type.getSimpleName()) {
      case "double", "Double" -> "a number";
      case "int", "Integer" -> "a whole number, of at most " + Integer.MAX_VALUE;
      case "boolean", "Boolean" -> "true or false";
      case "String" -> "text";
      default -> List.class.isAssignableFrom(type) ? "a list" : "an object";
    };
  }

  /** Takes 3.0 and 1e6, as other programs write them, but rounds nothing. */
  private static final class WholeNumbers extends ValueDeserializer<Integer> {
    @Override
    public Integer deserialize(JsonParser parser, DeserializationContext context) {
      JsonNode value = context.readTree(parser);
      if (!value.canConvertToInt()) {
        throw MismatchedInputException.from(parser, Integer.class, "no whole number");
      }
      return value.intValue();
    }
  }

  /** In a class of its own, so that only a run that opens such a file waits for it to load. */
  private static final class Mapper {
    static final JsonMapper STRICT =
        JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enumNamingStrategy(EnumNamingStrategies.SNAKE_CASE)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(
                EnumFeature.READ_ENUMS_USING_TO_STRING, EnumFeature.WRITE_ENUMS_USING_TO_STRING)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .addModule(
                new SimpleModule()
                    .addDeserializer(int.class, new WholeNumbers())
                    .addDeserializer(Integer.class, new WholeNumbers()))
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .withCoercionConfig(
                LogicalType.Textual,
                text ->
                    text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                        .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                        .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .changeDefaultNullHandling(_ -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .withConfigOverride(
                Optional.class,
                optional -> optional.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.SET)))
            .changeDefaultPropertyInclusion(
                usual -> usual.withValueInclusion(JsonInclude.Include.NON_ABSENT))
            .build();

    private Mapper() {}
  }
}
