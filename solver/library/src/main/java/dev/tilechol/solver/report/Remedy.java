package dev.tilechol.solver.report;

import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.api.Suggestion;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A change that should make a factorization faster. It is kept in the run's metadata, so that a
 * trace gives the same advice.
 *
 * @param options the words to add; none if the change is to take some away
 * @param seconds the predicted time
 */
public record Remedy(List<String> options, double seconds, String advice) {
  private static final String OPTIONS = "try_options";
  private static final String SECONDS = "try_seconds";
  private static final String ADVICE = "try_advice";

  static Optional<Remedy> in(Map<String, String> metadata) {
    String options = metadata.getOrDefault(OPTIONS, "");
    try {
      return Optional.ofNullable(metadata.get(ADVICE))
          .map(
              advice ->
                  new Remedy(
                      options.isEmpty() ? List.of() : List.of(options.split(" ", -1)),
                      Double.parseDouble(metadata.getOrDefault(SECONDS, "")),
                      advice));
    } catch (NumberFormatException _) {
      return Optional.empty();
    }
  }

  Map<String, String> metadata() {
    return Map.of(
        OPTIONS, String.join(" ", options), SECONDS, String.valueOf(seconds), ADVICE, advice);
  }

  Diagnosis addTo(Diagnosis diagnosis) {
    return diagnosis.advising(
        advice,
        options.isEmpty() ? Optional.empty() : Optional.of(new Suggestion(options, seconds)),
        phase -> (phase.cause() == Cause.JVM) == options.contains("--memory"));
  }
}
