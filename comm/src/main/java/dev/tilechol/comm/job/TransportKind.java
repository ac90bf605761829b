package dev.tilechol.comm.job;

import java.util.Locale;

/** What carries a job's messages. */
public enum TransportKind {
  /**
   * Verbs with a rendezvous folder; else MPI if a launcher started several ranks; else loopback.
   */
  AUTO,
  LOOPBACK,
  MPI,
  VERBS;

  /** The name that users type and read. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
