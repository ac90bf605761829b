package dev.tilechol.instrumentation.recording;

import java.util.List;

/**
 * One rank's place in a run, and the names of the graph's task classes, by their index.
 *
 * @param levels how many levels the graph's tasks lie on
 */
public record RankShape(
    int processRank, int ranks, int workers, List<String> taskClasses, int levels) {
  /** For a graph whose tasks all lie on one level. */
  public RankShape(int processRank, int ranks, int workers, List<String> taskClasses) {
    this(processRank, ranks, workers, taskClasses, 1);
  }

  public RankShape {
    if (processRank < 0 || processRank >= ranks || workers < 1) {
      throw new IllegalArgumentException(
          "rank " + processRank + " of " + ranks + " with " + workers + " workers cannot exist");
    }
    taskClasses = List.copyOf(taskClasses);
  }

  /** The number of sums that the rank keeps. A single level needs none of its own. */
  public int channels() {
    return Counter.count(taskClasses.size()) + (levels > 1 ? levels : 0);
  }

  /** The channel of the worker time in tasks of a level, if there are several. */
  public int levelChannel(int level) {
    return Counter.count(taskClasses.size()) + level;
  }
}
