package dev.tilechol.instrumentation.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** What all pages share: one file that holds its style, its data and its scripts. */
final class Template {
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

  private Template() {}

  /**
   * A whole page.
   *
   * @param body the HTML that follows the heading and the command's own plots
   * @param data writes the properties that the scripts read
   */
  static String fill(Heading heading, String body, Consumer<JsonGenerator> data, String... scripts)
      throws IOException {
    var script = new StringBuilder();
    for (String name : scripts) {
      script.append(resource(name));
    }
    Map<String, String> slots =
        Map.of(
            "title", SummarySection.escape(heading.title()),
            "heading", heading.html(),
            "body", body,
            "data", object(data),
            "style", resource("page.css"),
            "script", script.toString());
    // One pass, so that a slot's name inside the user's text stays text.
    return SLOT.matcher(resource("page.html"))
        .replaceAll(
            slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
  }

  private static String object(Consumer<JsonGenerator> properties) {
    var text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
      json.writeStartObject();
      properties.accept(json);
      json.writeEndObject();
    }
    // With no "<" left, no string can close the script element that holds the data.
    return text.toString().replace("<", "\\u003c");
  }

  static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Template.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
