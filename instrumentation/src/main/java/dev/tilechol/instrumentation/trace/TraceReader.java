package dev.tilechol.instrumentation.trace;

import dev.tilechol.instrumentation.arrivals.ArrivalSums;
import dev.tilechol.instrumentation.recording.Log;
import dev.tilechol.instrumentation.recording.RankShape;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import dev.tilechol.instrumentation.recording.TimeSeries;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/** Reads what {@link TraceWriter} wrote, one event at a time, and checks that it is whole. */
public final class TraceReader {
  private static final int MAX_RANKS = 1 << 20;
  private static final int MAX_WORKERS = 1 << 12;
  private static final int MAX_LEVELS = 64;
  private static final String FOREIGN = "is not a tilechol trace";

  private final int firstTrack;
  private final int ranks;
  private final int levels;
  private final List<String> taskClasses;
  private final Map<String, String> metadata;
  private final List<Recording> recordings = new ArrayList<>();
  private final Map<Long, Long> transfersBegun = new HashMap<>();

  private TraceReader(TraceEvent header) {
    long version = header.whole("version");
    if (version < 1 || version > TraceFormat.VERSION) {
      throw new DamagedTraceException(
          "is a trace of version "
              + version
              + ", and this tilechol reads 1 to "
              + TraceFormat.VERSION);
    }
    firstTrack = TraceFormat.firstTrack(version);
    ranks = header.index("ranks", MAX_RANKS);
    levels =
        header.names().contains(TraceFormat.LEVELS)
            ? 1 + header.index(TraceFormat.LEVELS, 1, MAX_LEVELS)
            : 1;
    taskClasses = header.list("task_classes", String.class);
    require(!taskClasses.isEmpty(), "there are no task classes");
    TraceEvent texts = header.object("metadata");
    metadata = mapOf(texts, texts::text);
  }

  /**
   * Reads a trace. Its times count from the start of the run, on rank 0's clock.
   *
   * @throws DamagedTraceException if the bytes are no trace, or one that is damaged or too new
   */
  public static RecordedRun read(InputStream in) throws IOException {
    try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), in)) {
      return read(json);
    } catch (JacksonIOException e) {
      throw e.getCause();
    } catch (UnexpectedEndOfInputException e) {
      throw new DamagedTraceException("is cut short", e);
    } catch (JacksonException e) {
      throw new DamagedTraceException(FOREIGN + ", or is damaged: it is not valid JSON", e);
    }
  }

  private static RecordedRun read(JsonParser json) {
    if (json.nextToken() != JsonToken.START_OBJECT
        || !TraceFormat.EVENTS.equals(json.nextName())
        || json.nextToken() != JsonToken.START_ARRAY
        || json.nextToken() != JsonToken.START_OBJECT) {
      throw new DamagedTraceException(FOREIGN);
    }
    TraceEvent header = TraceEvent.parse(json);
    if (!header.has("name", TraceFormat.HEADER)) {
      throw new DamagedTraceException(FOREIGN);
    }
    long number = 1;
    TraceReader reader;
    try {
      reader = new TraceReader(header.object("args"));
      for (number++; json.nextToken() != JsonToken.END_ARRAY; number++) {
        require(json.currentToken() == JsonToken.START_OBJECT, "it is no object");
        reader.accept(TraceEvent.parse(json));
      }
    } catch (IllegalArgumentException e) {
      throw new DamagedTraceException("is damaged at event " + number + ": " + e.getMessage(), e);
    }
    TraceEvent.parse(json);
    try {
      require(json.nextToken() == null, "there is more after its end");
      return reader.wholeRun();
    } catch (IllegalArgumentException e) {
      throw new DamagedTraceException("is damaged: " + e.getMessage(), e);
    }
  }

  /** Events of other kinds, such as the names of tracks, are for viewers. */
  private void accept(TraceEvent event) {
    if (event.has("name", TraceFormat.RANK)) {
      recordings.add(summary(event.index("pid", firstTrack, ranks), event.object("args")));
    } else if (event.has("cat", TraceFormat.TASK) || event.has("cat", TraceFormat.PART)) {
      slice(event, rankOf(event));
    } else if (event.has("cat", TraceFormat.TRANSFER)) {
      transfer(event, rankOf(event));
    }
  }

  private Recording rankOf(TraceEvent event) {
    return recordings.get(event.index("pid", firstTrack, recordings.size()));
  }

  private Recording summary(int rank, TraceEvent args) {
    int workers = args.index("workers", MAX_WORKERS + 1);
    var shape = new RankShape(rank, ranks, workers, taskClasses, levels);
    String[] names = TraceFormat.channelNames(shape);
    double[][] windows = new double[names.length][];
    for (int channel = 0; channel < names.length; channel++) {
      windows[channel] =
          Arrays.stream(args.object("windows").counts(names[channel])).asDoubleStream().toArray();
    }
    long start = args.nanos("start");
    long end = args.nanos("end");
    require(0 <= start && start <= end, "the rank ends before it starts");
    long[] bytesFrom = args.counts("bytes_from");
    require(bytesFrom.length == ranks, "\"bytes_from\" does not cover the ranks");
    require(args.number("cores") > 0, "\"cores\" is out of range");
    return new Recording(
        shape,
        args.number("cores"),
        start,
        end,
        0,
        new TimeSeries(start, args.count("window_nanos"), windows),
        Arrays.stream(bytesFrom).boxed().toList(),
        args.names().contains(TraceFormat.ARRIVALS)
            ? arrivals(args.object(TraceFormat.ARRIVALS))
            : ArrivalSums.NONE,
        new Log(new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
  }

  private static ArrivalSums arrivals(TraceEvent sums) {
    return new ArrivalSums(
        sums.count("steps"),
        sums.count("laggards"),
        sums.count("reclaimable_nanos"),
        sums.count("worker_nanos"),
        sums.count("interquartile_nanos"),
        Arrays.stream(sums.wholes("sample", 0, 1_000_000L * MAX_WORKERS)).boxed().toList());
  }

  private void slice(TraceEvent event, Recording rank) {
    int taskClass = taskClasses.indexOf(event.text("name"));
    require(taskClass >= 0, "its task class is not in the header");
    int worker = event.index("tid", firstTrack, rank.shape().workers());
    long start = event.nanos("ts");
    long end = start + event.nanos("dur");
    require(
        rank.startNanos() <= start && start <= end && end <= rank.endNanos(),
        "it lies outside the run");
    TraceEvent args = event.object("args");
    if (event.has("cat", TraceFormat.PART)) {
      rank.log().parts().add(new Log.Part(args.count("task"), taskClass, worker, start, end));
      return;
    }
    long[] indices = args.wholes("indices", Integer.MIN_VALUE, Integer.MAX_VALUE);
    TraceEvent notes = args.object("notes");
    var task =
        new Log.Task(
            args.count("id"),
            taskClass,
            Arrays.stream(indices).mapToInt(Math::toIntExact).toArray(),
            worker,
            args.nanos("ready"),
            start,
            end,
            args.count("flops"),
            args.counts("after"),
            mapOf(notes, notes::whole));
    rank.log().tasks().add(task);
  }

  private void transfer(TraceEvent event, Recording receiver) {
    if (event.has("ph", "b")) {
      transfersBegun.put(event.whole("id"), event.nanos("ts"));
      return;
    }
    Long sent = transfersBegun.remove(event.whole("id"));
    if (sent == null) {
      throw new IllegalArgumentException("it ends a transfer that never began");
    }
    TraceEvent args = event.object("args");
    var arrival =
        new Log.Arrival(
            args.count("producer"),
            args.index("from", ranks),
            args.count("bytes"),
            sent,
            event.nanos("ts"));
    receiver.log().transfers().add(arrival);
  }

  private RecordedRun wholeRun() {
    var run = new RecordedRun(recordings, metadata);
    require(run.isTraced(), "its tasks are not as many as the run counted");
    require(transfersBegun.isEmpty(), "a transfer never ends");
    CriticalChain.check(run);
    return run;
  }

  private static <V> Map<String, V> mapOf(TraceEvent object, Function<String, V> field) {
    Map<String, V> map = new LinkedHashMap<>();
    for (String name : object.names()) {
      map.put(name, field.apply(name));
    }
    return map;
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }
}
