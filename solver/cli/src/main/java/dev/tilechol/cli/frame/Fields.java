package dev.tilechol.cli.frame;

import java.io.StringWriter;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A JSON object under construction. A dotted path such as "fit.converged" nests objects. */
public class Fields {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final ObjectNode values = NODES.objectNode();

  /** Sets a number, which is written as null unless it is finite. */
  public Fields put(String path, double value) {
    return set(path, node(value));
  }

  public Fields put(String path, long value) {
    return set(path, node(value));
  }

  public Fields put(String path, boolean value) {
    return set(path, node(value));
  }

  public Fields put(String path, String value) {
    return set(path, node(value));
  }

  public Fields put(String path, Fields value) {
    return set(path, node(value));
  }

  /** Sets an array of numbers, booleans, strings, {@code Fields} or further lists. */
  public Fields put(String path, List<?> items) {
    return set(path, node(items));
  }

  /** Sets a number under a name as it stands, dots and all. */
  public Fields putNamed(String name, double value) {
    values.set(name, node(value));
    return this;
  }

  /** The object on one line. */
  public final String toJson() {
    var text = new StringWriter();
    // A JsonMapper, which the tree's toString also makes, would delay every run by its loading.
    try (JsonParser tree = values.traverse(ObjectReadContext.empty());
        JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
      tree.nextToken();
      json.copyCurrentStructure(tree);
    }
    return text + "\n";
  }

  private Fields set(String path, JsonNode value) {
    String[] keys = path.split("\\.", -1);
    ObjectNode parent = values;
    for (int i = 0; i < keys.length - 1; i++) {
      parent = parent.withObjectProperty(keys[i]);
    }
    parent.set(keys[keys.length - 1], value);
    return this;
  }

  // A chain of tests, since a type switch is linked at run time and so delays every start.
  @SuppressWarnings("IfChainToSwitch")
  private static JsonNode node(Object value) {
    if (value instanceof Fields fields) {
      return fields.values;
    } else if (value instanceof List<?> items) {
      return NODES.arrayNode().addAll(items.stream().map(Fields::node).toList());
    } else if (value instanceof Double number) {
      return Double.isFinite(number) ? NODES.numberNode(number) : NODES.nullNode();
    } else if (value instanceof Long || value instanceof Integer) {
      return NODES.numberNode(((Number) value).longValue());
    }
    return value instanceof Boolean truth
        ? NODES.booleanNode(truth)
        : NODES.stringNode((String) value);
  }
}
