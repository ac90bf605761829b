package dev.tilechol.instrumentation.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * One run's report. The verdict is plain HTML; a script draws the figures from data in the page,
 * which is thinned to a fixed size however large the run.
 *
 * @param summary the lines of the answer
 * @param glossary what each task class does, in a few plain words
 * @param plots the figures that follow those on the time axis
 */
public record Page(
    String title,
    List<String> summary,
    Diagnosis diagnosis,
    Map<String, String> glossary,
    List<Plot> plots) {
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

  public void write(Writer out) throws IOException {
    Map<String, String> slots =
        Map.of(
            "title", Verdict.escape(title),
            "summary", Verdict.escape(String.join("\n", summary)),
            "verdict", new Verdict(diagnosis).html(),
            "data", data(),
            "style", resource("page.css"),
            "script", resource("axes.js") + resource("time.js") + resource("plots.js"));
    // One pass, so that a slot's name inside the user's text stays text.
    out.write(
        SLOT.matcher(resource("page.html"))
            .replaceAll(
                slot ->
                    Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1))))));
  }

  private String data() {
    var text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
      json.writeStartObject();
      new TimeCharts(diagnosis, json).write(glossary);
      new Timeline(diagnosis.run()).write(json);
      json.writeArrayPropertyStart("plots");
      var writer = new PlotWriter(json);
      plots.forEach(writer::write);
      if (diagnosis.run().ranks() > 1) {
        writer.write(TimeCharts.trafficMatrix(diagnosis.run()));
      }
      json.writeEndArray().writeEndObject();
    }
    // With no "<" left, no string can close the script element that holds the data.
    return text.toString().replace("<", "\\u003c");
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
