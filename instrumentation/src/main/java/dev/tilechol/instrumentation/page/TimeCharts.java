package dev.tilechol.instrumentation.page;

import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.api.Phase;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.diagnosis.TimeWindows;
import dev.tilechol.instrumentation.diagnosis.WindowRange;
import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import tools.jackson.core.JsonGenerator;

/** Writes the data of the charts that come from the always-on sums: one value for each window. */
final class TimeCharts {
  private final Diagnosis diagnosis;
  private final TimeWindows windows;
  private final JsonGenerator json;

  TimeCharts(Diagnosis diagnosis, JsonGenerator json) {
    this.diagnosis = diagnosis;
    this.json = json;
    windows = diagnosis.windows();
  }

  void write(Map<String, String> glossary) {
    json.writeNumberProperty("seconds", diagnosis.seconds());
    json.writeNumberProperty("ranks", diagnosis.run().ranks());
    json.writeArrayPropertyStart("phases");
    for (Phase phase : diagnosis.phases()) {
      cause(phase.cause()).writeNumberProperty("start", phase.start());
      json.writeNumberProperty("end", phase.end()).writeEndObject();
    }
    json.writeEndArray();
    path("path", Counter.PATH);
    path("pathWithTransfers", Counter.PATH_WITH_TRANSFERS);
    path("urgentPath", Counter.URGENT_PATH);
    path("urgentPathWithTransfers", Counter.URGENT_PATH_WITH_TRANSFERS);
    busy(glossary);
    idle();
    values("paused", span -> windows.greatest(Counter.PAUSE, span) / windows.nanos(span));
    values("ready", span -> windows.sum(Counter.TASKS_READY, span) / windows.nanos(span));
    values("traffic", span -> 1e3 * windows.sum(Counter.BYTES, span) / windows.nanos(span));
  }

  private void path(String name, Counter estimate) {
    values(name, span -> windows.greatest(estimate, new WindowRange(0, span.to())) / 1e9);
  }

  private void busy(Map<String, String> glossary) {
    List<String> names = diagnosis.run().taskClasses();
    json.writeArrayPropertyStart("classes");
    for (int i = 0; i < names.size(); i++) {
      int taskClass = i;
      json.writeStartObject().writeStringProperty("name", names.get(i));
      json.writeStringProperty("meaning", glossary.getOrDefault(names.get(i), ""));
      shares(span -> windows.sum(Counter.OfClass.BUSY, taskClass, span));
    }
    json.writeEndArray();
  }

  private void idle() {
    json.writeArrayPropertyStart("idle");
    for (Cause cause : Cause.values()) {
      if (cause != Cause.COMPUTE && cause != Cause.JVM) {
        cause(cause);
        shares(span -> diagnosis.losses().nanos(cause, span));
      }
    }
    json.writeEndArray();
  }

  private JsonGenerator cause(Cause cause) {
    json.writeStartObject().writeStringProperty("cause", cause.label());
    return json.writeStringProperty("name", SummarySection.plainly(cause));
  }

  /** Ends an object with some worker time's share of each window. */
  private void shares(ToDoubleFunction<WindowRange> nanos) {
    values("shares", span -> nanos.applyAsDouble(span) / windows.capacity(span));
    json.writeEndObject();
  }

  private void values(String name, ToDoubleFunction<WindowRange> value) {
    json.writeArrayPropertyStart(name);
    for (int window = 0; window < TimeWindows.COUNT; window++) {
      json.writeNumber((float) value.applyAsDouble(WindowRange.of(window)));
    }
    json.writeEndArray();
  }

  static Plot trafficMatrix(RecordedRun run) {
    int ranks = run.ranks();
    double[] megabytes = new double[ranks * ranks];
    for (Recording recording : run.recordings()) {
      int to = recording.shape().processRank();
      for (int from = 0; from < ranks; from++) {
        megabytes[from * ranks + to] =
            from == to ? Double.NaN : (double) recording.bytesFrom().get(from) / 1e6;
      }
    }
    return new Plot.Grid(
        "Who sent how much to whom",
        "Megabytes from each rank to each other. A row or column that stands out is a rank whose"
            + " link carries more than its share.",
        "receiving rank",
        "sending rank",
        ranks,
        megabytes);
  }
}
