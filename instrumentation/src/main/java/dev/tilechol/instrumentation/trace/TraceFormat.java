package dev.tilechol.instrumentation.trace;

import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.RankShape;
import java.util.List;
import java.util.Locale;

/**
 * What the writer and the reader agree on. All of a trace lies in {@code traceEvents}, so that
 * every viewer opens it: first a header, then one summary for each rank, as metadata events that
 * viewers skip; then tasks and their parts on the workers' tracks, and transfers on asynchronous
 * ones. A process is a rank and a thread is a worker. Times count from the start of the run.
 */
final class TraceFormat {
  static final int VERSION = 2;
  static final String EVENTS = "traceEvents";
  static final String HEADER = "tilechol_trace";
  static final String RANK = "tilechol_rank";

  /** A part of a rank's summary that a trace may lack. */
  static final String ARRIVALS = "arrivals";

  /** A part of the header that a trace of version 1, which has one level, lacks. */
  static final String LEVELS = "levels";

  static final String TASK = "task";
  static final String PART = "part";
  static final String TRANSFER = "transfer";

  private TraceFormat() {}

  /** The process of rank 0, and the thread of worker 0. Perfetto takes 0 for the idle process. */
  static int firstTrack(long version) {
    return version == 1 ? 0 : 1;
  }

  /** The name of each channel in a file, by its index. Renaming a channel changes the format. */
  static String[] channelNames(RankShape shape) {
    List<String> taskClasses = shape.taskClasses();
    String[] names = new String[shape.channels()];
    for (Counter channel : Counter.values()) {
      names[channel.index()] = channel.name().toLowerCase(Locale.ROOT);
    }
    for (int taskClass = 0; taskClass < taskClasses.size(); taskClass++) {
      for (Counter.OfClass channel : Counter.OfClass.values()) {
        names[channel.index(taskClass)] =
            channel.name().toLowerCase(Locale.ROOT) + "." + taskClasses.get(taskClass);
      }
    }
    for (int level = 0; shape.levelChannel(level) < names.length; level++) {
      names[shape.levelChannel(level)] = "busy_level." + level;
    }
    return names;
  }
}
