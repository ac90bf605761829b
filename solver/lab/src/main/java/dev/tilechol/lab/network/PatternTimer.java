package dev.tilechol.lab.network;

import dev.tilechol.comm.endpoint.Tuning;
import java.util.List;

/** Times patterns on a job. Its calls are collective, and return the same on every rank. */
public interface PatternTimer {
  int ranks();

  /** The largest message that is worth its time on this link. */
  int largestBytes();

  Tuning tuning();

  /** Changes the job's tuning. */
  void tune(Tuning tuning);

  /** Times the patterns in turns, so that a change in the machine's speed favours none. */
  List<RoundTimes> race(List<? extends CommunicationPattern> patterns) throws InterruptedException;

  /**
   * Those of the sizes that this link can afford so many times over, and at least the first two.
   */
  default List<Integer> affordable(List<Integer> sizes, int copies) {
    long fitting = sizes.stream().filter(bytes -> (long) bytes * copies <= largestBytes()).count();
    return sizes.subList(0, (int) Math.max(2, fitting));
  }
}
