package dev.tilechol.solver.ranks;

import dev.tilechol.tlr.dense.Splitter;
import dev.tilechol.tlr.dense.Workspace;

/** Shares independent steps of uneven cost among the workers that a task is allotted. */
public final class ParallelLoop {
  /** Enough parts to even out their costs, and few enough for their scheduling not to show. */
  private static final long FLOPS_PER_PART = 20_000_000;

  private ParallelLoop() {}

  /** Runs the steps from 0 to {@code count}. The scratch space that a step takes ends with it. */
  public static void run(int count, long flopsEach, Workspace work, Splitter.Part step) {
    int parts = (int) Math.min(count, Math.ceilDiv(count * flopsEach, FLOPS_PER_PART));
    work.forParts(
        parts,
        count * flopsEach,
        (part, own) -> {
          long mark = own.mark();
          int end = (int) ((long) count * (part + 1) / parts);
          for (int i = (int) ((long) count * part / parts); i < end; i++) {
            step.run(i, own);
            own.release(mark);
          }
        });
  }
}
