package dev.tilechol.solver.report;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * What a run could have had, and its recording cannot tell. Answers take time, so only a run that
 * looks badly set asks. Calls are collective, and every process gets the same answers.
 */
public interface Headroom {
  /** How many more cores each rank could have, beside other jobs. */
  int idleCores();

  /** A heap in bytes with ample room, if this one was nearly full and the hosts have the memory. */
  OptionalLong amplerHeap();

  /** The options that made this run flat, if only the user's choice of speed did. */
  List<String> flatOptions();

  /** The solver's own choice for a flat factorization; empty if a dry run cannot be afforded. */
  Optional<Layout> usualLayout();

  /** The dry run's time for the {@link #usualLayout}. */
  OptionalDouble usualSeconds();

  /** The dry run's time for the nested factorization, if the solver would choose it. */
  OptionalDouble nestedSeconds();
}
