package dev.tilechol.instrumentation.recording;

/** Running totals of the time that the JVM spends on itself, and on a core. */
public interface JvmMeter {
  /** For runs on a virtual clock. */
  JvmMeter NONE = new Absent();

  /** Reads the management beans, which it loads at the first reading. */
  JvmMeter THIS_PROCESS = new ManagedJvm();

  Reading read();

  /**
   * Totals since the JVM started.
   *
   * @param cpuNanos the processor time of the whole process; 0 if unknown
   */
  record Reading(long uptimeNanos, long pauseNanos, long compileNanos, long cpuNanos) {}

  /** A JVM that costs nothing. */
  final class Absent implements JvmMeter {
    private Absent() {}

    @Override
    public Reading read() {
      return new Reading(0, 0, 0, 0);
    }
  }
}
