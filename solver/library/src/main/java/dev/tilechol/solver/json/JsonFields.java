package dev.tilechol.solver.json;

import dev.tilechol.inputs.api.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/** The values in a JSON object by their dotted paths, each of which is taken once. */
public final class JsonFields {
  private final Map<String, Object> values = new LinkedHashMap<>();

  /** Parses the bytes, which must hold one object and no more. */
  public JsonFields(byte[] bytes) {
    var factory =
        JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
    try (JsonParser json = factory.createParser(ObjectReadContext.empty(), bytes)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw BadInputException.of("it holds no JSON object");
      }
      readObject(json, "");
      if (json.nextToken() != null) {
        throw BadInputException.of("there is more after its JSON object");
      }
    } catch (JacksonException broken) {
      var place = broken.getLocation();
      throw BadInputException.of(
          "it is not valid JSON" + (place == null ? "" : " at line " + place.getLineNr()));
    }
  }

  /** Whether there is a value of this type under the path. */
  public boolean has(String path, Class<?> type) {
    return type.isInstance(values.get(path));
  }

  public double number(String path) {
    return take(path, Double.class, "a number");
  }

  public boolean truth(String path) {
    return take(path, Boolean.class, "true or false");
  }

  public String text(String path) {
    return take(path, String.class, "text");
  }

  public @Nullable String optionalText(String path) {
    return values.containsKey(path) ? text(path) : null;
  }

  public List<String> texts(String path) {
    return List.of(take(path, String[].class, "a list of names"));
  }

  public List<Double> numbers(String path) {
    return List.of(take(path, Double[].class, "a list of numbers"));
  }

  /** A whole number from 0 to the greatest {@code int}. */
  public int count(String path) {
    double value = number(path);
    if (value != (int) value || value < 0) {
      throw BadInputException.of(
          "\"" + path + "\" must be a whole number from 0 to " + Integer.MAX_VALUE);
    }
    return (int) value;
  }

  /** The paths below an object that have yet to be taken, without the object's own. */
  public List<String> keysIn(String path) {
    return values.keySet().stream()
        .filter(key -> key.startsWith(path + "."))
        .map(key -> key.substring(path.length() + 1))
        .toList();
  }

  /** Refuses a key that nothing took, since it may be a misspelling of one that matters. */
  public void checkAllTaken() {
    if (!values.isEmpty()) {
      throw BadInputException.of(
          "\"" + values.keySet().iterator().next() + "\" has no meaning here");
    }
  }

  private <T> T take(String path, Class<T> type, String kind) {
    Object value = values.remove(path);
    if (value == null || !type.isInstance(value)) {
      throw BadInputException.of(
          "\"" + path + "\" " + (value == null ? "is missing" : "must be " + kind));
    }
    return type.cast(value);
  }

  private void readObject(JsonParser json, String prefix) {
    for (String name = json.nextName(); name != null; name = json.nextName()) {
      String path = prefix + name;
      switch (json.nextToken()) {
        case START_OBJECT -> readObject(json, path + ".");
        case START_ARRAY -> values.put(path, readList(json, path));
        case VALUE_STRING -> values.put(path, json.getString());
        case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> values.put(path, json.getDoubleValue());
        case VALUE_TRUE, VALUE_FALSE -> values.put(path, json.getBooleanValue());
        default -> values.remove(path);
      }
    }
  }

  /** Returns a {@code String[]} or a {@code Double[]}. */
  private static Object[] readList(JsonParser json, String path) {
    List<String> texts = new ArrayList<>();
    List<Double> numbers = new ArrayList<>();
    for (JsonToken token = json.nextToken();
        token != JsonToken.END_ARRAY;
        token = json.nextToken()) {
      if (token == JsonToken.VALUE_STRING && numbers.isEmpty()) {
        texts.add(json.getString());
      } else if (token.isNumeric() && texts.isEmpty()) {
        numbers.add(json.getDoubleValue());
      } else {
        throw BadInputException.of("\"" + path + "\" must be a list of names or of numbers");
      }
    }
    return numbers.isEmpty() ? texts.toArray(String[]::new) : numbers.toArray(Double[]::new);
  }
}
