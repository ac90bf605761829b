package dev.tilechol.instrumentation.diagnosis;

import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.text.Figures;
import java.util.List;

/** Notices workers that had no core of their own, whose tasks only seemed to take long. */
final class Oversubscription {
  /** A process's time includes its compiler and collector, so it is normally above its tasks'. */
  private static final double LEAST_CPU_SHARE = 0.6;

  /** The first reading of the processor time is only an estimate, which rules a short run. */
  private static final double LEAST_NANOS = 2e9;

  private Oversubscription() {}

  static boolean sharesCores(RecordedRun run) {
    return run.workers() > run.cores() + 0.5;
  }

  static List<String> notes(TimeWindows windows) {
    RecordedRun run = windows.run();
    if (sharesCores(run)) {
      long cores = Math.max(1, Math.round(run.cores()));
      return List.of(
          run.workers()
              + " workers shared "
              + (cores == 1 ? "1 core" : cores + " cores")
              + ", so the times of tasks and transfers include waiting for a core and are inflated.");
    }
    int worst = 0;
    for (int rank = 1; rank < run.ranks(); rank++) {
      worst = cpuShare(windows, rank) < cpuShare(windows, worst) ? rank : worst;
    }
    if (cpuShare(windows, worst) >= LEAST_CPU_SHARE) {
      return List.of();
    }
    return List.of(
        (run.ranks() == 1 ? "Tasks" : "The tasks of rank " + worst)
            + " were on a core for at most "
            + Figures.percent(cpuShare(windows, worst))
            + " of their time. Other jobs had the cores, or the tasks waited for something.");
  }

  /** The process's processor time over the rank's time in tasks; 1 if there is no telling. */
  private static double cpuShare(TimeWindows windows, int rank) {
    double cpu = windows.sum(Counter.PROCESS_CPU, rank, WindowRange.ALL);
    double busy = windows.overClasses(Counter.OfClass.BUSY, rank, WindowRange.ALL);
    return cpu > 0 && busy >= LEAST_NANOS ? cpu / busy : 1;
  }
}
