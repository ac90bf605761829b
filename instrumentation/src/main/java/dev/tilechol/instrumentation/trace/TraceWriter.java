package dev.tilechol.instrumentation.trace;

import dev.tilechol.instrumentation.arrivals.ArrivalSums;
import dev.tilechol.instrumentation.recording.Log;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/** Writes a run as one Trace Event file, on rank 0's clock. */
public final class TraceWriter {
  private final RecordedRun run;
  private final JsonGenerator json;
  private final long origin;
  private long transfers;

  private TraceWriter(RecordedRun run, JsonGenerator json) {
    this.run = run;
    this.json = json;
    origin = run.startNanos();
  }

  /** Leaves the stream open. */
  public static void write(RecordedRun run, OutputStream out) throws IOException {
    JsonFactory factory =
        JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
    try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), out)) {
      new TraceWriter(run, json).events();
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  private void events() {
    json.writeStartObject().writeArrayPropertyStart(TraceFormat.EVENTS);
    header();
    for (Recording recording : run.recordings()) {
      summary(recording);
      trackNames(recording);
    }
    for (Recording recording : run.recordings()) {
      for (Log.Task task : recording.log().tasks()) {
        task(recording, task);
      }
      for (Log.Part part : recording.log().parts()) {
        part(recording, part);
      }
      for (Log.Arrival arrival : recording.log().transfers()) {
        transfer(recording, arrival);
      }
    }
    json.writeEndArray().writeEndObject().writeRaw('\n');
  }

  private void header() {
    begin("M", TraceFormat.HEADER, 0, 0).writeObjectPropertyStart("args");
    json.writeNumberProperty("version", TraceFormat.VERSION);
    json.writeNumberProperty("ranks", run.ranks());
    json.writeNumberProperty(TraceFormat.LEVELS, run.levels());
    json.writeArrayPropertyStart("task_classes");
    run.taskClasses().forEach(json::writeString);
    json.writeEndArray().writeObjectPropertyStart("metadata");
    run.metadata().forEach(json::writeStringProperty);
    json.writeEndObject();
    end();
  }

  private void summary(Recording recording) {
    begin("M", TraceFormat.RANK, recording.shape().processRank(), 0);
    json.writeObjectPropertyStart("args");
    json.writeNumberProperty("workers", recording.shape().workers());
    json.writeNumberProperty("cores", recording.cores());
    time("start", recording, recording.startNanos());
    time("end", recording, recording.endNanos());
    json.writeArrayPropertyStart("bytes_from");
    for (long bytes : recording.bytesFrom()) {
      json.writeNumber(bytes);
    }
    json.writeEndArray().writeNumberProperty("window_nanos", recording.series().windowNanos());
    arrivals(recording.arrivals());
    json.writeObjectPropertyStart("windows");
    String[] names = TraceFormat.channelNames(recording.shape());
    for (int channel = 0; channel < names.length; channel++) {
      json.writeArrayPropertyStart(names[channel]);
      for (double sum : recording.series().windows(channel)) {
        json.writeNumber(Math.round(sum));
      }
      json.writeEndArray();
    }
    json.writeEndObject();
    end();
  }

  private void arrivals(ArrivalSums arrivals) {
    json.writeObjectPropertyStart(TraceFormat.ARRIVALS);
    json.writeNumberProperty("steps", arrivals.steps());
    json.writeNumberProperty("laggards", arrivals.laggards());
    json.writeNumberProperty("reclaimable_nanos", arrivals.reclaimableNanos());
    json.writeNumberProperty("worker_nanos", arrivals.workerNanos());
    json.writeNumberProperty("interquartile_nanos", arrivals.interquartileNanos());
    json.writeArrayPropertyStart("sample");
    for (long arrival : arrivals.sample()) {
      json.writeNumber(arrival);
    }
    json.writeEndArray().writeEndObject();
  }

  private void trackNames(Recording recording) {
    int rank = recording.shape().processRank();
    trackName("process_name", rank, 0, "rank " + rank);
    for (int worker = 0; worker < recording.shape().workers(); worker++) {
      trackName("thread_name", rank, worker, "worker " + worker);
    }
  }

  private void trackName(String kind, int rank, int worker, String name) {
    begin("M", kind, rank, worker).writeObjectPropertyStart("args");
    json.writeStringProperty("name", name);
    end();
  }

  private void task(Recording recording, Log.Task task) {
    slice(TraceFormat.TASK, recording, task.taskClass(), task.worker());
    interval(recording, task.startNanos(), task.endNanos());
    json.writeObjectPropertyStart("args").writeNumberProperty("id", task.id());
    json.writeName("indices").writeArray(task.indices(), 0, task.indices().length);
    time("ready", recording, task.readyNanos());
    json.writeNumberProperty("flops", task.flops());
    json.writeName("after").writeArray(task.producers(), 0, task.producers().length);
    json.writeObjectPropertyStart("notes");
    for (Map.Entry<String, Long> note : task.notes().entrySet()) {
      json.writeNumberProperty(note.getKey(), note.getValue().longValue());
    }
    json.writeEndObject();
    end();
  }

  private void part(Recording recording, Log.Part part) {
    slice(TraceFormat.PART, recording, part.taskClass(), part.worker());
    interval(recording, part.startNanos(), part.endNanos());
    json.writeObjectPropertyStart("args").writeNumberProperty("task", part.task());
    end();
  }

  private void transfer(Recording receiver, Log.Arrival arrival) {
    transferEdge("b", receiver, arrival);
    time("ts", run.recordings().get(arrival.fromRank()), arrival.sentNanos());
    json.writeEndObject();
    transferEdge("e", receiver, arrival);
    time("ts", receiver, arrival.endNanos());
    json.writeObjectPropertyStart("args").writeNumberProperty("from", arrival.fromRank());
    json.writeNumberProperty("bytes", arrival.bytes());
    json.writeNumberProperty("producer", arrival.producer());
    end();
    transfers++;
  }

  private void transferEdge(String phase, Recording receiver, Log.Arrival arrival) {
    begin(phase, "from rank " + arrival.fromRank(), receiver.shape().processRank(), 0);
    json.writeStringProperty("cat", TraceFormat.TRANSFER).writeNumberProperty("id", transfers);
  }

  private void slice(String category, Recording recording, int taskClass, int worker) {
    begin("X", run.taskClasses().get(taskClass), recording.shape().processRank(), worker);
    json.writeStringProperty("cat", category);
  }

  private void interval(Recording recording, long startNanos, long endNanos) {
    time("ts", recording, startNanos);
    micros("dur", recording.corrected(endNanos) - recording.corrected(startNanos));
  }

  private JsonGenerator begin(String phase, String name, int rank, int worker) {
    json.writeStartObject().writeStringProperty("ph", phase).writeStringProperty("name", name);
    int first = TraceFormat.firstTrack(TraceFormat.VERSION);
    return json.writeNumberProperty("pid", first + rank).writeNumberProperty("tid", first + worker);
  }

  /** Closes an event's arguments, and the event. */
  private void end() {
    json.writeEndObject().writeEndObject();
  }

  private void time(String name, Recording on, long nanos) {
    micros(name, on.corrected(nanos) - origin);
  }

  private void micros(String name, long nanos) {
    json.writeNumberProperty(name, BigDecimal.valueOf(nanos, 3));
  }
}
