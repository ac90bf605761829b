package dev.tilechol.instrumentation.recording;

import java.util.List;

/** One rank's place in a run, and the names of the graph's task classes, by their index. */
public record RankShape(int processRank, int ranks, int workers, List<String> taskClasses) {
  public RankShape {
    if (processRank < 0 || processRank >= ranks || workers < 1) {
      throw new IllegalArgumentException(
          "rank " + processRank + " of " + ranks + " with " + workers + " workers cannot exist");
    }
    taskClasses = List.copyOf(taskClasses);
  }
}
