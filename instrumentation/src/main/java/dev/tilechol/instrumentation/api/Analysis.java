package dev.tilechol.instrumentation.api;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** Where the time of one run went, over all its ranks. Immutable; not for users to implement. */
public interface Analysis {
  /** The length of the run, from the first rank's start to the last rank's end. */
  double seconds();

  /** The longest chain of tasks that had to run one after another, transfers not counted. */
  double criticalPathSeconds();

  /**
   * The time that no schedule of these tasks on these workers could beat: the critical path, or the
   * busiest rank's work shared among its workers, whichever is longer.
   */
  double lowerBoundSeconds();

  /** The share of all worker time that was spent in tasks, from 0 to 1. */
  double utilization();

  /** A few phases that follow one another from 0 to {@link #seconds}. */
  List<Phase> phases();

  /**
   * Where all the solver's time went, from its start until this analysis was asked for. Time
   * between its calls is {@code other}. Empty for a run that was read from a trace.
   */
  List<Stage> stages();

  /** How evenly workers finished the steps that they shared; empty if they shared none. */
  Optional<ThreadArrivals> threadArrivals();

  /** What a reader should know beside the phases, such as that there were too few cores. */
  List<String> notes();

  /**
   * Writes every task and transfer as one Trace Event file, and leaves the stream open.
   *
   * @throws IllegalStateException if the run was not asked to keep a trace
   */
  void writeTrace(OutputStream out) throws IOException;
}
