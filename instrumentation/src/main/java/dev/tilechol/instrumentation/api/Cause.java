package dev.tilechol.instrumentation.api;

import java.util.Locale;

/** What bounded a phase of a run. */
public enum Cause {
  /** The workers were busy. */
  COMPUTE,
  /** Workers waited for a chain of tasks that must run one after another. */
  CRITICAL_PATH,
  /** Workers waited for data from other ranks. */
  COMMUNICATION,
  /** Work queued on one rank while others had none. */
  IMBALANCE,
  /** Workers waited for tasks that less urgent ones had delayed. */
  PRIORITY,
  /** Tasks had their data, and only the lookahead limit held them back. */
  THROTTLED,
  /** Handing out tasks took long, next to running them. */
  OVERHEAD,
  /** The JVM paused to collect garbage, or had not yet compiled the code. */
  JVM;

  /** The name in summaries and JSON, such as {@code critical-path}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
