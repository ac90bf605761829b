package dev.tilechol.instrumentation.diagnosis;

import dev.tilechol.instrumentation.api.Cause;

/**
 * What the measurements say of one phase.
 *
 * @param culprit the name of the task class or the number of the rank to blame; may be empty
 */
public record Finding(Kind kind, String culprit, String evidence) {
  /** The causes, told apart as far as their cures differ. */
  public enum Kind {
    BUSY(Cause.COMPUTE),
    BUSY_ON_SHARED_CORES(Cause.COMPUTE),
    BUSY_BESIDE_CHAIN(Cause.COMPUTE),
    TOO_SHORT(Cause.COMPUTE),
    CHAIN(Cause.CRITICAL_PATH),
    LATENCY(Cause.COMMUNICATION),
    BANDWIDTH(Cause.COMMUNICATION),
    SLOW_RANK(Cause.IMBALANCE),
    UNEVEN_WORK(Cause.IMBALANCE),
    OVERTAKEN(Cause.PRIORITY),
    HELD(Cause.THROTTLED),
    SMALL_TASKS(Cause.OVERHEAD),
    LATE_WORKERS(Cause.OVERHEAD),
    PAUSES(Cause.JVM),
    WARM_UP(Cause.JVM);

    private final Cause cause;

    Kind(Cause cause) {
      this.cause = cause;
    }

    public Cause cause() {
      return cause;
    }
  }
}
