package dev.tilechol.solver.report;

import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.api.Phase;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Diagnoses a factorization, with the advice that suits it. */
public final class Bottlenecks {
  /** A shorter run is mostly the JVM loading classes, and no option would help it. */
  private static final double NEGLIGIBLE_SECONDS = 0.3;

  /** A healthy run loses less than this share of its time in phases of waiting, and in pauses. */
  private static final double NOTABLE_LOSS = 0.2;

  /** A loss of less is not worth a reader's time, whatever its share. */
  private static final double NOTABLE_SECONDS = 1;

  private Bottlenecks() {}

  /** Analyses the recordings of all ranks, in rank order. The metadata goes into the trace. */
  public static Diagnosis analyse(List<Recording> recordings, Map<String, String> metadata) {
    return analyse(new RecordedRun(recordings, metadata));
  }

  public static Diagnosis analyse(RecordedRun run) {
    var diagnosis = new Diagnosis(run, new Advice(run), NEGLIGIBLE_SECONDS);
    return Remedy.in(run.metadata()).map(remedy -> remedy.addTo(diagnosis)).orElse(diagnosis);
  }

  /** The diagnosis with the options to try, if any promise enough; collective. */
  public static Diagnosis withRemedy(Diagnosis diagnosis, Headroom headroom) {
    Optional<Remedy> remedy = new RemedySearch(diagnosis, headroom).best();
    if (remedy.isEmpty()) {
      return diagnosis;
    }
    Map<String, String> metadata = new HashMap<>(diagnosis.run().metadata());
    metadata.putAll(remedy.get().metadata());
    return analyse(diagnosis.run().recordings(), metadata);
  }

  /**
   * All that there is to say of a run whose phases are not worth reading: a sentence, or "" for a
   * healthy one. Empty if they are, as after a planted fault.
   */
  public static Optional<String> inBrief(Diagnosis diagnosis) {
    RecordedRun run = diagnosis.run();
    if (Remedy.in(run.metadata()).isPresent()
        || !run.metadata().getOrDefault("perturb", "").isEmpty()) {
      return Optional.empty();
    }
    double waited =
        diagnosis.phases().stream()
            .filter(phase -> phase.cause() != Cause.COMPUTE && phase.cause() != Cause.JVM)
            .mapToDouble(Phase::secondsLost)
            .sum();
    double notable = Math.max(NOTABLE_SECONDS, NOTABLE_LOSS * diagnosis.seconds());
    boolean healthy = waited + diagnosis.pauseSeconds() < notable;
    return Advice.onCores(run).or(() -> healthy ? Optional.of("") : Optional.empty());
  }
}
