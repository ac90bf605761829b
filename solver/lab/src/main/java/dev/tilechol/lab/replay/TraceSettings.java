package dev.tilechol.lab.replay;

import dev.tilechol.instrumentation.recording.RecordedRun;

/** Reads a trace's metadata. What it lacks is an {@link IllegalArgumentException}. */
final class TraceSettings {
  private TraceSettings() {}

  static String text(RecordedRun run, String key) {
    String value = run.metadata().get(key);
    if (value == null) {
      throw new IllegalArgumentException("it does not state its " + key);
    }
    return value;
  }

  static int number(RecordedRun run, String key) {
    String value = text(run, key);
    try {
      return Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("its " + key + " is not a whole number", e);
    }
  }
}
