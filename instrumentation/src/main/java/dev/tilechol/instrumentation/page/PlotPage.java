package dev.tilechol.instrumentation.page;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** A page of text and charts that belongs to no single run. */
public record PlotPage(Heading heading, List<Plot> plots) {
  public PlotPage(String title, List<String> summary, List<Plot> plots) {
    this(new Heading(title, List.of(), List.of(), List.of(), summary), plots);
  }

  public void write(Writer out) throws IOException {
    out.write(Template.fill(heading, "", this::data, "axes.js", "maps.js", "plots.js"));
  }

  private void data(JsonGenerator json) {
    json.writeArrayPropertyStart("plots");
    plots.forEach(new PlotWriter(json)::write);
    json.writeEndArray();
  }
}
