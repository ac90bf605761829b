package dev.tilechol.solver.report;

import static dev.tilechol.instrumentation.text.Figures.percent;
import static dev.tilechol.instrumentation.text.Figures.seconds;

import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.diagnosis.Oversubscription;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Finds the change that promises most for one run. Each rule first looks at the recording, which is
 * free. Predictions lean to the slow side, since following them must pay.
 */
final class RemedySearch {
  /** A change must promise a fifth of the time. */
  private static final double WORTHWHILE = 0.8;

  /** In a shorter run, a fifth is no more than the difference between two launches. */
  private static final double LEAST_SECONDS = 1;

  /** Tasks take this much longer once the other cores share the memory bus with them. */
  private static final double CROWDING = 1.1;

  /** The share of the pauses that is left with an ample heap. */
  private static final double PAUSES_LEFT = 0.2;

  private final Diagnosis diagnosis;
  private final RecordedRun run;
  private final Headroom headroom;

  RemedySearch(Diagnosis diagnosis, Headroom headroom) {
    this.diagnosis = diagnosis;
    this.headroom = headroom;
    run = diagnosis.run();
  }

  Optional<Remedy> best() {
    // Where workers share cores, a dry run's few tasks get more of them than a real run's would.
    if (diagnosis.seconds() < LEAST_SECONDS
        || Advice.wasSlowedOnPurpose(run)
        || Oversubscription.sharesCores(run)) {
      return Optional.empty();
    }
    // The cores are looked at first, before a dry run keeps the compilers busy.
    Optional<Remedy> threads = moreThreads();
    Optional<Remedy> nested = nestedFactorization();
    Optional<Remedy> typeable =
        Stream.of(threads, moreHeap(), usualLayout(), nested)
            .flatMap(Optional::stream)
            .filter(remedy -> !remedy.options().isEmpty())
            .min(Comparator.comparingDouble(Remedy::seconds));
    Optional<Remedy> removal = nested.filter(remedy -> remedy.options().isEmpty());
    return typeable.map(first -> besides(first, removal)).or(() -> removal);
  }

  private static Remedy besides(Remedy first, Optional<Remedy> other) {
    return other
        .filter(remedy -> remedy.seconds() <= WORTHWHILE * first.seconds())
        .map(
            remedy ->
                new Remedy(
                    first.options(), first.seconds(), first.advice() + " " + remedy.advice()))
        .orElse(first);
  }

  private Optional<Remedy> moreThreads() {
    int threads = threads();
    int cores = (int) run.recordings().stream().mapToDouble(Recording::cores).min().orElseThrow();
    if (cores <= threads || !pays(secondsWith(threads, cores))) {
      return Optional.empty();
    }
    int usable = Math.min(cores, headroom.idleCores());
    return usable <= threads
        ? Optional.empty()
        : adding(
            List.of("--threads", String.valueOf(usable)),
            secondsWith(threads, usable),
            "Cores stood idle.");
  }

  /**
   * Waits stay, the work is shared, and the compilers lose the cores that they had to themselves.
   */
  private double secondsWith(int threads, int more) {
    double busy = diagnosis.seconds() * diagnosis.utilization();
    double shared = CROWDING * busy * threads / more + compiling(more);
    return idleSeconds() + Math.max(shared, diagnosis.criticalPathSeconds());
  }

  private Optional<Remedy> moreHeap() {
    double predicted = diagnosis.seconds() - (1 - PAUSES_LEFT) * diagnosis.pauseSeconds();
    if (!pays(predicted)) {
      return Optional.empty();
    }
    String paused = percent(diagnosis.pauseSeconds() / diagnosis.seconds());
    return headroom.amplerHeap().stream()
        .mapToObj(bytes -> List.of("--memory", Math.ceilDiv(bytes, 1L << 30) + "g"))
        .findFirst()
        .flatMap(
            options ->
                adding(
                    options,
                    predicted,
                    "The heap was so full that collecting took " + paused + " of the run."));
  }

  private Optional<Remedy> usualLayout() {
    Layout own = Layout.of(run).orElse(null);
    Layout usual = own == null ? null : headroom.usualLayout().filter(own::isFarFrom).orElse(null);
    if (own == null || usual == null) {
      return Optional.empty();
    }
    OptionalDouble work = headroom.usualSeconds();
    String fault =
        own.tileSize() == usual.tileSize()
            ? "The solver's own layout suits this problem better."
            : "Tiles of "
                + own.tileSize()
                + " rows are too "
                + (own.tileSize() < usual.tileSize() ? "small" : "large")
                + " for this problem.";
    return work.isEmpty()
        ? Optional.empty()
        : adding(
            own.optionsFor(usual),
            work.getAsDouble() + compiling(threads()) + waitsWith(own, usual),
            fault);
  }

  /** A dry run knows nothing of waits, so they are carried over from this run. */
  private double waitsWith(Layout own, Layout usual) {
    if (usual.tileSize() < own.tileSize()) {
      // The dry run covers the shorter chain, but there will be more messages to wait for.
      return diagnosis.secondsLostTo(Cause.COMMUNICATION) * own.tileSize() / usual.tileSize();
    }
    // Columns that run ahead fill waits for other ranks, but do not shorten the critical path.
    double chain = diagnosis.secondsLostTo(Cause.CRITICAL_PATH);
    double left = Math.clamp((own.lookahead() + 1.0) / (usual.lookahead() + 1), 0.5, 1);
    return chain + left * (idleSeconds() - chain);
  }

  private Optional<Remedy> nestedFactorization() {
    List<String> given = Advice.isNested(run) ? List.of() : headroom.flatOptions();
    OptionalDouble work = given.isEmpty() ? OptionalDouble.empty() : headroom.nestedSeconds();
    if (work.isEmpty()) {
      return Optional.empty();
    }
    double predicted = work.getAsDouble() + diagnosis.secondsLostTo(Cause.COMMUNICATION);
    String fault = "The nested factorization has less to do, for the same --accuracy.";
    Optional<Remedy> added = adding(List.of("--factorization", "nested"), predicted, fault);
    if (given.equals(List.of("--factorization"))) {
      return added;
    }
    String advice =
        "Leave out %s to get the nested factorization, which should take about %s."
            .formatted(String.join(" and ", given), seconds(predicted));
    return added.map(_ -> new Remedy(List.of(), predicted, advice));
  }

  private Optional<Remedy> adding(List<String> options, double predicted, String fault) {
    String advice =
        "%s With %s, factoring should take about %s instead of %s."
            .formatted(
                fault, String.join(" ", options), seconds(predicted), seconds(diagnosis.seconds()));
    return pays(predicted) ? Optional.of(new Remedy(options, predicted, advice)) : Optional.empty();
  }

  /** Time that other jobs took from the run is no fault of its options. */
  private boolean pays(double predicted) {
    return predicted <= WORTHWHILE * diagnosis.seconds() * Oversubscription.coreShare(run);
  }

  /** What the compilers take from workers on all cores. A dry run after a real one is spared it. */
  private double compiling(int threads) {
    return diagnosis.compileSeconds() / 2 / threads;
  }

  private int threads() {
    return run.recordings().getFirst().shape().workers();
  }

  private double idleSeconds() {
    return diagnosis.seconds() * (1 - diagnosis.utilization());
  }
}
