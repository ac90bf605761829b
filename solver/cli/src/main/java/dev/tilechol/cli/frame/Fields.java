package dev.tilechol.cli.frame;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** A JSON object under construction. A dotted path such as "fit.converged" nests objects. */
public class Fields {
  private final Map<String, Object> values = new LinkedHashMap<>();

  /** Sets a number, which is written as null unless it is finite. */
  public Fields put(String path, double value) {
    return set(path, value);
  }

  public Fields put(String path, long value) {
    return set(path, value);
  }

  public Fields put(String path, boolean value) {
    return set(path, value);
  }

  public Fields put(String path, String value) {
    return set(path, value);
  }

  public Fields put(String path, Fields value) {
    return set(path, value);
  }

  /** Sets an array of numbers, booleans, strings, {@code Fields} or further lists. */
  public Fields put(String path, List<?> items) {
    return set(path, List.copyOf(items));
  }

  private Fields set(String path, Object value) {
    int dot = path.indexOf('.');
    if (dot < 0) {
      values.put(path, value);
    } else {
      var inner = (Fields) values.computeIfAbsent(path.substring(0, dot), _ -> new Fields());
      inner.set(path.substring(dot + 1), value);
    }
    return this;
  }

  final void write(JsonGenerator json) {
    json.writeStartObject();
    for (Map.Entry<String, Object> field : values.entrySet()) {
      json.writeName(field.getKey());
      write(json, field.getValue());
    }
    json.writeEndObject();
  }

  // A chain of tests, since a type switch is linked at run time and so delays every start.
  @SuppressWarnings("IfChainToSwitch")
  private static void write(JsonGenerator json, Object value) {
    if (value instanceof Fields fields) {
      fields.write(json);
    } else if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(json, item);
      }
      json.writeEndArray();
    } else if (value instanceof Double number && !Double.isFinite(number)) {
      json.writeNull();
    } else if (value instanceof Double number) {
      json.writeNumber(number);
    } else if (value instanceof Long || value instanceof Integer) {
      json.writeNumber(((Number) value).longValue());
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else {
      json.writeString((String) value);
    }
  }
}
