package dev.tilechol.dag.remote;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Rank 0's judgement of whether a run is over, from each rank's latest report of being idle.
 *
 * <p>The run has finished when every rank is done. It is stuck when each rank has received as many
 * messages as all have sent it (Mattern's vector counters): the first rank to wake after its report
 * would be woken by a message that its sender's report counts and its own does not.
 */
public final class TerminationDetector<T> {
  private final int ranks;
  private final Map<Integer, Message.Idle<T>> latest = new TreeMap<>();

  public TerminationDetector(int ranks) {
    this.ranks = ranks;
  }

  /** Takes a report, and returns the run's end if it has come. */
  public Message.@Nullable End<T> report(int rank, Message.Idle<T> report) {
    Message.Idle<T> earlier = latest.get(rank);
    if (earlier == null || earlier.sequence() < report.sequence()) {
      latest.put(rank, report);
    }
    if (latest.size() < ranks) {
      return null;
    }
    for (Message.Idle<T> idle : latest.values()) {
      if (!idle.unfinished().isEmpty()) {
        return nothingInFlight() ? new Message.End<>(idle.unfinished()) : null;
      }
    }
    return new Message.End<>("");
  }

  private boolean nothingInFlight() {
    long[] inFlight = new long[ranks];
    latest.forEach(
        (rank, idle) -> {
          inFlight[rank] -= idle.received();
          for (int to = 0; to < ranks; to++) {
            inFlight[to] += idle.sent().get(to);
          }
        });
    return Arrays.stream(inFlight).allMatch(count -> count == 0);
  }
}
