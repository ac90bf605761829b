package dev.tilechol.solver.report;

import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.diagnosis.Finding;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import java.util.List;
import java.util.Map;

/** Diagnoses a factorization, and turns each finding into advice that names an option. */
public final class Bottlenecks {
  /** A shorter run is mostly the JVM loading classes, and no option would help it. */
  private static final double NEGLIGIBLE_SECONDS = 0.3;

  private Bottlenecks() {}

  /** Analyses the recordings of all ranks, in rank order. The metadata goes into the trace. */
  public static Diagnosis analyse(List<Recording> recordings, Map<String, String> metadata) {
    return analyse(new RecordedRun(recordings, metadata));
  }

  public static Diagnosis analyse(RecordedRun run) {
    return new Diagnosis(run, Bottlenecks::advise, NEGLIGIBLE_SECONDS);
  }

  public static String advise(Finding finding) {
    return switch (finding.kind()) {
      case BUSY -> "To go faster, use more cores (--threads, --ranks) or a looser --tolerance.";
      case BUSY_ON_SHARED_CORES ->
          "Run no more workers than there are cores: lower --threads or --ranks.";
      case BUSY_BESIDE_CHAIN ->
          "More cores would gain little unless a smaller --tile-size shortens that path. A looser"
              + " --tolerance saves work.";
      case TOO_SHORT -> "Nothing to change; --threads and --tile-size matter in longer runs.";
      case CHAIN ->
          "Shorten each "
              + finding.culprit()
              + " task with a smaller --tile-size, or give idle workers later columns with a larger"
              + " --lookahead.";
      case LATENCY ->
          "Wait for fewer messages: a larger --tile-size or --lookahead, or --multicast star.";
      case BANDWIDTH ->
          "Send less over each link: another --process-grid, --multicast chain, or fewer --ranks"
              + " with more --threads.";
      case SLOW_RANK ->
          "Look at the host of rank "
              + finding.culprit()
              + " for other jobs, and check that it has a core for each of its --threads.";
      case UNEVEN_WORK ->
          "Spread the work more evenly with a smaller --tile-size or another --process-grid, or"
              + " let ranks run ahead with a larger --lookahead.";
      case OVERTAKEN -> "Let urgent tasks run first: drop --perturb priorities=off.";
      case HELD -> "Raise --lookahead, which takes more memory.";
      case SMALL_TASKS -> "Make fewer and longer tasks with a larger --tile-size.";
      case LATE_WORKERS ->
          "Workers were slow to start, as in a very short run or on a crowded machine. If the time"
              + " matters, stop other jobs or lower --threads.";
      case PAUSES -> "Give the JVM a larger heap with --memory.";
      case WARM_UP ->
          "Each process pays this once, so it fades in longer runs. The compiler needs a core too:"
              + " more --threads will not shorten it.";
    };
  }
}
