package dev.tilechol.instrumentation.page;

import dev.tilechol.instrumentation.recording.Log;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import dev.tilechol.instrumentation.trace.CriticalChain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** Each worker's tasks as bars. Where there are too many, short neighbours are drawn as one. */
final class Timeline {
  private static final int MAX_LANES = 256;
  private static final int MAX_BARS = 50_000;
  private static final int MAX_CHAIN_BARS = 4_000;

  /** Times are written as whole numbers of these parts of the run. */
  private static final double TICKS = 1e8;

  private final RecordedRun run;
  private final long origin;
  private final long nanos;

  /** The workers shown, in order: all of them, or an even sample. */
  private final Map<Worker, List<Bar>> lanes = new LinkedHashMap<>();

  private record Worker(int processRank, int index) {}

  private record Bar(long startNanos, long endNanos, int taskClass, String label) {
    long nanos() {
      return endNanos - startNanos;
    }
  }

  Timeline(RecordedRun run) {
    this.run = run;
    origin = run.startNanos();
    nanos = run.nanos();
    int stride = Math.ceilDiv(run.workers(), MAX_LANES);
    int seen = 0;
    for (Recording recording : run.recordings()) {
      int rank = recording.shape().processRank();
      for (int worker = 0; worker < recording.shape().workers(); worker++) {
        if (seen++ % stride == 0) {
          lanes.put(new Worker(rank, worker), new ArrayList<>());
        }
      }
      for (Log.Task task : recording.log().tasks()) {
        add(new Worker(rank, task.worker()), bar(rank, task));
      }
      for (Log.Part part : recording.log().parts()) {
        long start = sinceOrigin(rank, part.startNanos());
        var bar = new Bar(start, sinceOrigin(rank, part.endNanos()), part.taskClass(), "(part)");
        add(new Worker(rank, part.worker()), bar);
      }
    }
    lanes.values().forEach(bars -> bars.sort(Comparator.comparingLong(Bar::startNanos)));
  }

  private void add(Worker worker, Bar bar) {
    List<Bar> lane = lanes.get(worker);
    if (lane != null) {
      lane.add(bar);
    }
  }

  private Bar bar(int rank, Log.Task task) {
    String indices = Arrays.toString(task.indices());
    return new Bar(
        sinceOrigin(rank, task.startNanos()),
        sinceOrigin(rank, task.endNanos()),
        task.taskClass(),
        indices.length() > 30 ? "" : indices.replace(" ", ""));
  }

  private long sinceOrigin(int rank, long reading) {
    return run.recordings().get(rank).corrected(reading) - origin;
  }

  void write(JsonGenerator json) {
    json.writeObjectPropertyStart("timeline").writeNumberProperty("ticks", TICKS);
    json.writeNumberProperty("workers", run.workers());
    json.writeBooleanProperty("merged", thin());
    json.writeArrayPropertyStart("lanes");
    lanes.forEach(
        (worker, bars) -> {
          json.writeStartObject().writeNumberProperty("rank", worker.processRank());
          json.writeNumberProperty("worker", worker.index()).writeArrayPropertyStart("bars");
          for (Bar bar : bars) {
            interval(json, bar).writeNumber(bar.taskClass()).writeString(bar.label());
            json.writeEndArray();
          }
          json.writeEndArray().writeEndObject();
        });
    json.writeEndArray();
    writeChain(json);
    json.writeEndObject();
  }

  /** The critical path's tasks, each with its lane, or -1; of too many, the longest. */
  private void writeChain(JsonGenerator json) {
    List<Worker> shown = List.copyOf(lanes.keySet());
    CriticalChain chain = CriticalChain.of(run);
    long least = chain.links().size() > MAX_CHAIN_BARS ? chain.nanos() / MAX_CHAIN_BARS + 1 : 0;
    json.writeArrayPropertyStart("chain");
    for (CriticalChain.Link link : chain.links()) {
      Log.Task task = link.task();
      if (task.endNanos() - task.startNanos() >= least) {
        interval(json, bar(link.processRank(), task));
        json.writeNumber(shown.indexOf(new Worker(link.processRank(), task.worker())));
        json.writeEndArray();
      }
    }
    json.writeEndArray();
  }

  private JsonGenerator interval(JsonGenerator json, Bar bar) {
    double ticksPerNano = TICKS / (double) nanos;
    json.writeStartArray().writeNumber(Math.round((double) bar.startNanos() * ticksPerNano));
    return json.writeNumber(Math.round((double) bar.nanos() * ticksPerNano));
  }

  /** Merges bars until few enough are left, and says whether it had to. */
  private boolean thin() {
    boolean merged = false;
    for (long grain = nanos / MAX_BARS + 1; barCount() > MAX_BARS; grain *= 2) {
      long span = grain;
      lanes.replaceAll((_, bars) -> merge(bars, span));
      merged = true;
    }
    return merged;
  }

  private int barCount() {
    return lanes.values().stream().mapToInt(List::size).sum();
  }

  /** A merged bar is as long as its tasks together, so idle time stays visible. */
  private static List<Bar> merge(List<Bar> bars, long grainNanos) {
    List<Bar> merged = new ArrayList<>();
    int next;
    for (int first = 0; first < bars.size(); first = next) {
      long start = bars.get(first).startNanos();
      Bar longest = bars.get(first);
      long busy = longest.nanos();
      for (next = first + 1;
          next < bars.size() && bars.get(next).endNanos() - start <= grainNanos;
          next++) {
        Bar bar = bars.get(next);
        busy += bar.nanos();
        longest = bar.nanos() > longest.nanos() ? bar : longest;
      }
      merged.add(
          next == first + 1 ? longest : new Bar(start, start + busy, longest.taskClass(), "etc."));
    }
    return merged;
  }
}
