package dev.tilechol.instrumentation.diagnosis;

import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.TimeSeries;
import dev.tilechol.instrumentation.text.Figures;
import java.util.List;

/** Notices workers that had no core of their own, whose tasks only seemed to take long. */
public final class Oversubscription {
  /** A process's time includes its compiler and collector, so it is normally above its tasks'. */
  private static final double LEAST_CPU_SHARE = 0.6;

  /** The first reading of the processor time is only an estimate, which rules a short run. */
  private static final double LEAST_NANOS = 2e9;

  private Oversubscription() {}

  /** Whether some rank's tasks spent much of their time off the processor. */
  public static boolean lackedCores(RecordedRun run) {
    return coreShare(run) < LEAST_CPU_SHARE;
  }

  /** The most of their time, up to all, that the tasks of the worst served rank had a core. */
  public static double coreShare(RecordedRun run) {
    return Math.min(1, cpuShare(run, worstRank(run)));
  }

  /** Whether the run itself had more workers than cores. */
  public static boolean sharesCores(RecordedRun run) {
    return run.workers() > run.cores() + 0.5;
  }

  static List<String> notes(RecordedRun run) {
    if (sharesCores(run)) {
      long cores = Math.max(1, Math.round(run.cores()));
      return List.of(
          run.workers()
              + " workers shared "
              + (cores == 1 ? "1 core" : cores + " cores")
              + ", so the times of tasks and transfers include waiting for a core and are inflated.");
    }
    if (!lackedCores(run)) {
      return List.of();
    }
    int worst = worstRank(run);
    return List.of(
        (run.ranks() == 1 ? "Tasks" : "The tasks of rank " + worst)
            + " were on a core for at most "
            + Figures.percent(cpuShare(run, worst))
            + " of their time. Other jobs had the cores, or the tasks waited for something.");
  }

  private static int worstRank(RecordedRun run) {
    int worst = 0;
    for (int rank = 1; rank < run.ranks(); rank++) {
      worst = cpuShare(run, rank) < cpuShare(run, worst) ? rank : worst;
    }
    return worst;
  }

  /** The process's processor time over the rank's time in tasks; 1 if there is no telling. */
  private static double cpuShare(RecordedRun run, int rank) {
    TimeSeries series = run.recordings().get(rank).series();
    double cpu = series.total(Counter.PROCESS_CPU.index());
    double busy = 0;
    for (int taskClass = 0; taskClass < run.taskClasses().size(); taskClass++) {
      busy += series.total(Counter.OfClass.BUSY.index(taskClass));
    }
    return cpu > 0 && busy >= LEAST_NANOS ? cpu / busy : 1;
  }
}
