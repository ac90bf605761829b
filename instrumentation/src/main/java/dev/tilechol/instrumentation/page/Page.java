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
 * @param summary the lines that the terminal showed
 * @param glossary what each task class does, in a few plain words
 * @param plots grids follow the figures on the time axis. Any others are the command's results:
 *     they lead the page, and the run is folded below them
 */
public record Page(
    Heading heading,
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
    body =
        "<pre id=\"summary\">"
            + SummarySection.escape(String.join("\n", summary))
            + "</pre>\n"
            + body;
    if (!plots.stream().allMatch(Plot.Grid.class::isInstance)) {
      body =
          "<details><summary>The run: its accuracy, and where the time went</summary>\n"
              + body
              + "</details>";
    }
    out.write(
        Template.fill(heading, body, this::data, "axes.js", "time.js", "maps.js", "plots.js"));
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
