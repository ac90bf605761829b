package dev.tilechol.instrumentation.api;

import java.util.List;

/**
 * Advice that can be typed, and that should save at least a fifth of a factorization's time.
 *
 * @param options the words to add to the command, such as {@code --tile-size} and {@code 480}
 * @param predictedSeconds what {@link Analysis#seconds} should then be
 */
public record Suggestion(List<String> options, double predictedSeconds) {
  /** Copies the list. */
  public Suggestion {
    options = List.copyOf(options);
  }
}
