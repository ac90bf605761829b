package dev.tilechol.instrumentation.page;

import dev.tilechol.instrumentation.api.ThreadArrivals;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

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
  public void write(Writer out) throws IOException {
    ThreadArrivals arrivals = diagnosis.threadArrivals().orElse(null);
    String body =
        Template.resource("run.html")
            .replace("{{arrivals}}", arrivals == null ? "" : ArrivalSection.html(arrivals))
            .replace("{{verdict}}", new SummarySection(diagnosis).html());
    out.write(Template.fill(title, summary, body, this::data, "axes.js", "time.js", "plots.js"));
  }

  private void data(JsonGenerator json) {
    new TimeCharts(diagnosis, json).write(glossary);
    new Timeline(diagnosis.run()).write(json);
    json.writeArrayPropertyStart("plots");
    var writer = new PlotWriter(json);
    plots.forEach(writer::write);
    if (diagnosis.run().ranks() > 1) {
      writer.write(TimeCharts.trafficMatrix(diagnosis.run()));
    }
    json.writeEndArray();
  }
}
