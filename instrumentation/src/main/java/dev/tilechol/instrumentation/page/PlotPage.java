package dev.tilechol.instrumentation.page;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** A page of text and charts that belongs to no single run. */
public record PlotPage(String title, List<String> summary, List<Plot> plots) {
  public void write(Writer out) throws IOException {
    out.write(Template.fill(title, summary, "", this::data, "axes.js", "plots.js"));
  }

  private void data(JsonGenerator json) {
    json.writeArrayPropertyStart("plots");
    plots.forEach(new PlotWriter(json)::write);
    json.writeEndArray();
  }
}
