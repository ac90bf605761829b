package dev.tilechol.instrumentation.trace;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * One JSON object of a trace. Each getter throws {@link IllegalArgumentException} if its field is
 * missing, of another type or out of range.
 */
final class TraceEvent {
  /** Times and sums stay below this, so that adding a few of them cannot overflow. */
  private static final long LARGEST = 1L << 60;

  private final Map<String, Object> fields = new LinkedHashMap<>();

  private TraceEvent() {}

  /** Reads the object whose opening brace is the parser's current token. */
  static TraceEvent parse(JsonParser json) {
    var event = new TraceEvent();
    for (String name = json.nextName(); name != null; name = json.nextName()) {
      event.fields.put(name, value(json, json.nextToken()));
    }
    return event;
  }

  private static Object value(JsonParser json, JsonToken token) {
    return switch (token) {
      case START_OBJECT -> parse(json);
      case START_ARRAY -> {
        List<Object> items = new ArrayList<>();
        for (var next = json.nextToken(); next != JsonToken.END_ARRAY; next = json.nextToken()) {
          items.add(value(json, next));
        }
        yield items;
      }
      case VALUE_NUMBER_INT -> Long.valueOf(json.getLongValue());
      case VALUE_NUMBER_FLOAT -> Double.valueOf(json.getDoubleValue());
      case VALUE_STRING -> json.getString();
      default -> token;
    };
  }

  Set<String> names() {
    return fields.keySet();
  }

  boolean has(String name, String text) {
    return text.equals(fields.get(name));
  }

  String text(String name) {
    return field(name, String.class);
  }

  TraceEvent object(String name) {
    return field(name, TraceEvent.class);
  }

  long whole(String name) {
    return field(name, Long.class);
  }

  /** A whole number from 0 up to, but without, the limit. */
  int index(String name, int limit) {
    return index(name, 0, limit);
  }

  /** The same, of a field that counts from {@code first}. */
  int index(String name, int first, int limit) {
    return (int) within(name, whole(name), first, first + limit - 1L) - first;
  }

  long count(String name) {
    return within(name, whole(name), 0, LARGEST);
  }

  double number(String name) {
    return field(name, Number.class).doubleValue();
  }

  /** A time that the file gives in microseconds. */
  long nanos(String name) {
    return within(name, Math.round(number(name) * 1000), -LARGEST, LARGEST);
  }

  long[] wholes(String name, long least, long greatest) {
    List<Long> items = list(name, Long.class);
    long[] values = new long[items.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = within(name, items.get(i), least, greatest);
    }
    return values;
  }

  long[] counts(String name) {
    return wholes(name, 0, LARGEST);
  }

  <T> List<T> list(String name, Class<T> type) {
    List<T> items = new ArrayList<>();
    for (Object item : field(name, List.class)) {
      if (!type.isInstance(item)) {
        throw new IllegalArgumentException("\"" + name + "\" holds a value of the wrong type");
      }
      items.add(type.cast(item));
    }
    return items;
  }

  private <T> T field(String name, Class<T> type) {
    Object value = fields.get(name);
    if (value == null || !type.isInstance(value)) {
      throw new IllegalArgumentException("\"" + name + "\" is missing or of the wrong type");
    }
    return type.cast(value);
  }

  private static long within(String name, long value, long least, long greatest) {
    if (value < least || value > greatest) {
      throw new IllegalArgumentException("\"" + name + "\" is out of range");
    }
    return value;
  }
}
