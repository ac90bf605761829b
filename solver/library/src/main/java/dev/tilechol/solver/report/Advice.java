package dev.tilechol.solver.report;

import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.diagnosis.Advisor;
import dev.tilechol.instrumentation.diagnosis.Finding;
import dev.tilechol.instrumentation.diagnosis.Finding.Kind;
import dev.tilechol.instrumentation.diagnosis.Oversubscription;
import dev.tilechol.instrumentation.recording.RecordedRun;
import java.util.Optional;
import java.util.function.Function;

/**
 * Words the advice for each finding of one run, with only the options that its factorization has.
 */
public record Advice(RecordedRun run) implements Advisor {
  private static final String FEWER_RANKS = "fewer --ranks with more --threads";

  static boolean isNested(RecordedRun run) {
    return run.taskClasses().contains("eliminate");
  }

  /** Whether a planted fault changed the tasks themselves, and not just the links. */
  static boolean wasSlowedOnPurpose(RecordedRun run) {
    String faults = run.metadata().getOrDefault("perturb", "");
    return faults.contains("slow-") || faults.contains("priorities");
  }

  /** What to do if the workers had too few cores, whose lack can pass for any kind of wait. */
  static Optional<String> onCores(RecordedRun run) {
    if (Oversubscription.sharesCores(run)) {
      long cores = Math.max(1, Math.round(run.cores()));
      return Optional.of(
          "There were more workers than cores: keep --threads times --ranks within " + cores + ".");
    }
    return Oversubscription.lackedCores(run) && !wasSlowedOnPurpose(run)
        ? Optional.of("Other jobs had the cores for much of the time, so it may be faster alone.")
        : Optional.empty();
  }

  @Override
  public String advise(Finding finding) {
    Kind kind = finding.kind();
    boolean certain =
        kind.cause() == Cause.JVM
            || kind == Kind.TOO_SHORT
            || kind == Kind.SLOW_RANK
            || kind == Kind.OVERTAKEN;
    return onCores(run).filter(_ -> !certain).orElseGet(() -> onOptions(finding));
  }

  private String onOptions(Finding finding) {
    boolean nested = isNested(run);
    String smallerTiles = "a smaller --tile-size" + than(Layout::tileSize);
    String largerTiles = "a larger --tile-size" + than(Layout::tileSize);
    String lookahead = "a larger --lookahead" + than(Layout::lookahead);
    String grid = "another --process-grid" + than(Layout::grid);
    return switch (finding.kind()) {
      case BUSY, BUSY_ON_SHARED_CORES, TOO_SHORT -> "Nothing to change here.";
      case BUSY_BESIDE_CHAIN ->
          nested
              ? "More cores would gain little."
              : "More cores would gain little, unless " + smallerTiles + " shortens that path.";
      case CHAIN ->
          nested
              ? "Too few tiles were left for all the workers. Fewer --threads or --ranks would do this part as fast."
              : "Shorten each %s task with %s, or give idle workers later columns with %s."
                  .formatted(finding.culprit(), smallerTiles, lookahead);
      case LATENCY ->
          "Wait for fewer messages: "
              + (nested ? FEWER_RANKS : largerTiles + ", " + lookahead)
              + ", or --multicast star.";
      case BANDWIDTH ->
          "Send less over each link: "
              + (nested ? "" : grid + ", ")
              + FEWER_RANKS
              + ", or --multicast chain.";
      case SLOW_RANK ->
          "Look at the host of rank "
              + finding.culprit()
              + " for other jobs, and check that it has a core for each of its --threads.";
      case UNEVEN_WORK ->
          nested
              ? "A rank's threads share its work as it comes, so use " + FEWER_RANKS + "."
              : "Spread the work more evenly with %s or %s, or let ranks run ahead with %s."
                  .formatted(smallerTiles, grid, lookahead);
      case OVERTAKEN -> "Let urgent tasks run first: drop --perturb priorities=off.";
      case HELD ->
          nested ? "Nothing to change here." : "Give " + lookahead + ", which takes more memory.";
      case SMALL_TASKS ->
          nested
              ? "One rank cannot hand out tasks to so many workers: use more --ranks with fewer --threads."
              : "Make fewer and longer tasks with " + largerTiles + ".";
      case LATE_WORKERS ->
          "Workers were slow to start, as in a very short run or on a crowded machine. If the time"
              + " matters, stop other jobs or lower --threads.";
      case PAUSES ->
          "Give the JVM a larger heap with --memory, or spread the work over more hosts.";
      case WARM_UP -> "Nothing to change: each process pays this once, so it fades in longer runs.";
    };
  }

  private String than(Function<Layout, Object> setting) {
    return Layout.of(run).map(layout -> " than " + setting.apply(layout)).orElse("");
  }
}
