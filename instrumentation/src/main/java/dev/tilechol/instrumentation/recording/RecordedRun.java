package dev.tilechol.instrumentation.recording;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The recordings of all ranks of one run, in rank order.
 *
 * @param metadata what the graph's owner wants kept with a trace
 */
public record RecordedRun(List<Recording> recordings, Map<String, String> metadata) {
  public RecordedRun {
    recordings = List.copyOf(recordings);
    metadata = Collections.unmodifiableMap(new TreeMap<>(metadata));
    if (recordings.isEmpty()) {
      throw new IllegalArgumentException("a run has at least one rank");
    }
    for (int rank = 0; rank < recordings.size(); rank++) {
      RankShape shape = recordings.get(rank).shape();
      if (shape.processRank() != rank || shape.ranks() != recordings.size()) {
        throw new IllegalArgumentException("the recording of rank " + rank + " is missing");
      }
    }
  }

  public int ranks() {
    return recordings.size();
  }

  public List<String> taskClasses() {
    return recordings.getFirst().shape().taskClasses();
  }

  public int levels() {
    return recordings.getFirst().shape().levels();
  }

  /** The workers of all ranks. */
  public int workers() {
    int workers = 0;
    for (Recording recording : recordings) {
      workers += recording.shape().workers();
    }
    return workers;
  }

  /** The cores that those workers had. */
  public double cores() {
    double cores = 0;
    for (Recording recording : recordings) {
      cores += Math.min(recording.cores(), recording.shape().workers());
    }
    return cores;
  }

  /** When the first rank started. */
  public long startNanos() {
    long start = Long.MAX_VALUE;
    for (Recording recording : recordings) {
      start = Math.min(start, recording.startNanos());
    }
    return start;
  }

  /** The time from then until the last rank ended; never zero. */
  public long nanos() {
    long start = startNanos();
    long nanos = 1;
    for (Recording recording : recordings) {
      nanos = Math.max(nanos, recording.corrected(recording.endNanos()) - start);
    }
    return nanos;
  }

  /** Whether every task that ran is in a log. */
  public boolean isTraced() {
    for (Recording recording : recordings) {
      long done = Math.round(recording.series().total(Counter.TASKS_DONE.index()));
      if (recording.log().tasks().size() != done) {
        return false;
      }
    }
    return true;
  }
}
